import { Notice } from "@/components/ui/notice";
import { RelativeTime } from "@/components/ui/relative-time";
import type { DeliveryView } from "@/lib/delivery-log/load-deliveries";

export function Until({ time }: { time: string | null }) {
  if (!time) return null;
  return (
    <>
      {" "}
      It is tried again <RelativeTime time={time} due />.
    </>
  );
}

const endingOf = ({ status, providerId }: DeliveryView) =>
  status === "cancelled"
    ? "Cancelled"
    : status === "failed" && !providerId
      ? "Failed"
      : "Accepted by the provider";

/** What the provider reports later. The ledger keeps no time for it. */
const REPORTS: Partial<Record<DeliveryView["status"], string>> = {
  delivered: "Delivered",
  bounced: "Bounced",
  complained: "Marked as spam",
  failed: "Failed at the provider",
};

/** What happened to a delivery, as far as the ledger knows. */
export function History({ delivery }: { delivery: DeliveryView }) {
  const { status, happenedAt, queuedAt, attempts, nextTryAt, settledAt, hold, reason, providerId } = delivery;
  const steps: { label: string | false | null | undefined; time?: string | null }[] = [
    { label: happenedAt && (delivery.tag ? "Published upstream" : "Noticed"), time: happenedAt },
    { label: "Queued", time: queuedAt },
    { label: attempts > 0 && `Tried ${attempts === 1 ? "once" : `${attempts} times`}` },
    { label: status === "sealed" && "With the provider, awaiting its answer" },
    { label: nextTryAt && !hold && "Next try", time: nextTryAt },
    { label: settledAt && endingOf(delivery), time: settledAt },
    { label: providerId && REPORTS[status] },
  ];
  return (
    <div className="grid grid-cols-1 gap-4">
      <ol aria-label="History" className="ml-1 grid gap-3 border-l">
        {steps.map(
          ({ label, time }) =>
            label && (
              <li key={label} className="flex items-center gap-3">
                <span className="-ml-[4.5px] size-2 shrink-0 rounded-full bg-edge ring-4 ring-surface" />
                <span className="flex-1 text-ink">{label}</span>
                <span className="text-small text-muted">{time && <RelativeTime time={time} />}</span>
              </li>
            ),
        )}
      </ol>
      {hold && (
        <Notice tone={hold.cause === "pace" ? "info" : "warning"}>
          {hold.message}
          {hold.cause !== "pace" && <Until time={hold.until} />}
        </Notice>
      )}
      {reason && !hold?.message.includes(reason) && (
        <Notice tone={settledAt && status !== "cancelled" ? "error" : "info"}>
          <span className="font-medium">{status === "cancelled" ? "Why:" : "Last answer:"}</span> {reason}
        </Notice>
      )}
      {providerId && <p className="text-small text-muted">The provider knows it as {providerId}</p>}
    </div>
  );
}
