import Link from "next/link";
import { useWorkspace } from "@/components/dashboard/workspace";
import { firstChoice } from "@/components/following/destination-field";
import { Checkbox } from "@/components/ui/choices";
import type { Choices } from "@/lib/following/choose-destination";
import type { StackView } from "@/lib/stacks/views/view-stack";

interface Props {
  choices: Choices;
  /** A new stack has none, and starts with the usual one. */
  present?: StackView["destinations"];
  error?: string;
}

export const readDestinations = (form: HTMLFormElement) =>
  new FormData(form).getAll("destinationIds").map(Number);

export function DestinationsField({ choices, present, error }: Props) {
  const { items, usualId } = choices;
  const { base } = useWorkspace();
  // The inbox shows a stack's releases in any case. An address that withdrew is no choice, but is still to be seen.
  const offered = [
    ...items.filter(({ channel }) => channel !== "inbox"),
    ...(present ?? []).filter(({ id }) => !items.some((item) => item.id === id)),
  ];
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium text-ink">Send to</legend>
      {offered.map(({ id, label }) => {
        const had = present?.find((destination) => destination.id === id);
        const left = had?.unsubscribed;
        const isOwn = id === usualId;
        return (
          <Checkbox
            key={id}
            name="destinationIds"
            value={id}
            label={label}
            hint={
              left
                ? `Unsubscribed from this stack. ${isOwn ? "Tick it to undo that." : "Only they can undo that."}`
                : undefined
            }
            disabled={left && !isOwn}
            defaultChecked={present ? !!had && !left : id === firstChoice(choices)}
          />
        );
      })}
      <p aria-live="polite" className={`mt-1 text-small ${error ? "text-danger" : "text-muted"}`}>
        {error ?? (
          <>
            With none ticked, nothing is sent. Add Slack, a webhook or another address under{" "}
            <Link href={`${base}/destinations`} prefetch={false} className="link hover:text-ink">
              Destinations
            </Link>
            .
          </>
        )}
      </p>
    </fieldset>
  );
}
