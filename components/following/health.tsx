import { RelativeTime } from "@/components/ui/relative-time";
import type { SubscriptionView } from "@/lib/following/list-following";

export const HEALTH = {
  ok: { label: "OK", dot: "bg-good", meaning: "It is checked as usual." },
  failing: { label: "Failing", dot: "bg-danger", meaning: "Checks fail. They catch up once one succeeds." },
  gone: { label: "Gone", dot: "bg-danger", meaning: "It was deleted, unpublished or made private." },
  blocked: { label: "Blocked", dot: "bg-danger", meaning: "Its host has blocked access to it." },
  delayed: {
    label: "Delayed",
    dot: "bg-accent",
    meaning: "Its host is limiting requests, or does not answer. Checks catch up afterwards.",
  },
  archived: { label: "Archived", dot: "bg-muted", meaning: "New releases are unlikely." },
  tagsAhead: {
    label: "Tags ahead",
    dot: "bg-accent",
    meaning: "Its newest tag has no release. The rule can ask for tags.",
  },
  unchecked: { label: "Not checked yet", dot: "bg-edge", meaning: "Its first check is waiting." },
};

export function Health({ health, failingSince }: Pick<SubscriptionView, "health" | "failingSince">) {
  const { label, dot, meaning } = HEALTH[health];
  return (
    <span title={meaning} className="whitespace-nowrap">
      <span className={`mr-1.5 mb-px inline-block size-1.5 rounded-full ${dot}`} />
      {label}
      {failingSince && (
        <span className="text-small text-muted max-sm:hidden">
          {" "}
          since <RelativeTime time={failingSince} />
        </span>
      )}
    </span>
  );
}
