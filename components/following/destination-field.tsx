import type { ComponentProps } from "react";
import { SelectField } from "@/components/ui/field";
import type { Choices } from "@/lib/following/choose-destination";

type Props = { choices: Choices } & Partial<ComponentProps<typeof SelectField>>;

/** The member's own address, or else a team's only destination: "Inbox only" would leave that silent. */
export function firstChoice({ items, usualId }: Choices) {
  const sending = items.filter(({ channel }) => channel !== "inbox");
  return sending.length === 1 ? sending[0]!.id : usualId;
}

export function DestinationField({ choices, ...field }: Props) {
  return (
    <SelectField label="Send to" name="destinationId" defaultValue={firstChoice(choices)} {...field}>
      {choices.items.map(({ id, label }) => (
        <option key={id} value={id}>
          {label}
        </option>
      ))}
    </SelectField>
  );
}
