import Link from "next/link";
import { useWorkspace } from "@/components/dashboard/workspace";
import { Badge } from "@/components/ui/badge";
import { Sheet } from "@/components/ui/dialog";
import type { Explanation } from "@/lib/delivery-log/explain-release";
import type { DeliveryView } from "@/lib/delivery-log/load-deliveries";
import { StatusBadge } from "./status";

interface Props {
  explanation: Explanation;
  onOpen(delivery: DeliveryView): void;
  onClose(): void;
}

const action = "link cursor-pointer justify-self-start text-small text-ink";

export function ExplanationSheet({ explanation: { project, tag, subscriptions }, onOpen, onClose }: Props) {
  const { base } = useWorkspace();
  const following = `${base}/following?${new URLSearchParams({ q: project })}`;
  return (
    <Sheet
      title={`${project} ${tag}`}
      description="Who was told of this release, and why not."
      onClose={onClose}
    >
      <ul className="grid grid-cols-1 gap-3">
        {subscriptions.map(({ subscriptionId, stack, channel, target, reason, message, delivery }) => (
          <li
            key={`${subscriptionId} ${stack?.id}`}
            className="grid grid-cols-1 gap-1.5 rounded-lg border p-3"
          >
            <div className="flex items-center justify-between gap-3">
              <strong className="truncate">{channel === "inbox" ? "Inbox" : target}</strong>
              <span className="flex shrink-0">
                {delivery ? (
                  <StatusBadge delivery={delivery} />
                ) : (
                  <Badge>
                    {reason === "rule"
                      ? "Held by the rule"
                      : reason === "log_expired"
                        ? "Not known"
                        : "Not sent"}
                  </Badge>
                )}
              </span>
            </div>
            {stack && <p className="text-small text-muted">Through the stack {stack.name}</p>}
            <p>
              {message} {delivery?.hold?.message ?? delivery?.reason}
            </p>
            {reason === "rule" && (
              <p className="text-small text-muted">
                This is the rule as it stands now. It may have changed since.
              </p>
            )}
            {delivery ? (
              <button className={action} onClick={() => onOpen(delivery)}>
                See the delivery
              </button>
            ) : (
              ["rule", "paused", "inbox_only", "unknown"].includes(reason) && (
                <Link
                  prefetch={false}
                  href={stack ? `${base}/stacks/${stack.id}/settings` : following}
                  className={action}
                >
                  {reason === "rule" ? "Change the rule" : stack ? "Open its settings" : "Open in Following"}
                </Link>
              )
            )}
          </li>
        ))}
      </ul>
    </Sheet>
  );
}
