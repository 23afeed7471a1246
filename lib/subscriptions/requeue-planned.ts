import { UNSUBSCRIBED } from "@/lib/delivery/cancel-queued";
import { queuedAgain } from "@/lib/delivery/transitions";
import { retimeSubscriptions } from "@/lib/pace/retime";
import type { Transaction } from "@/lib/platform/db";
import { isOfClosedFinding } from "@/lib/stacks/findings/waiting";
import { replan } from "@/lib/stacks/news/replan";

/** For an undone unsubscribe: what was waiting for a digest, or cooling off, waits again, if it is still news. */
export async function requeuePlanned(tx: Transaction, subscriptionIds: number[], endedAt: Date) {
  await tx.$executeRaw`
    UPDATE "Delivery" delivery SET ${queuedAgain()}
    WHERE "subscriptionId" = ANY(${subscriptionIds}::int[]) AND status = 'cancelled'
      AND "lastError" = ${UNSUBSCRIBED} AND "settledAt" >= ${endedAt} AND "plannedAt" IS NOT NULL AND NOT ${isOfClosedFinding}`;
  await retimeSubscriptions(tx, subscriptionIds);
  const stacks = await tx.stack.findMany({
    where: { subscriptions: { some: { id: { in: subscriptionIds } } } },
  });
  for (const stack of stacks) await replan(tx, stack, { retime: false });
}
