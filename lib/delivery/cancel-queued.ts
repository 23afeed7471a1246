import { retime } from "@/lib/pace/retime";
import { now } from "@/lib/platform/clock";
import { sql, type Prisma, type Transaction } from "@/lib/platform/db";
import { subscriptionsTo } from "@/lib/stacks/news/audience";

export const WITHDRAWN = "Withdrawn upstream.";
export const UNSUBSCRIBED = "Unsubscribed.";
export const DISCARDED = "Discarded after a restore.";

export function cancelQueued(tx: Transaction, where: Prisma.DeliveryWhereInput, reason: string) {
  return tx.delivery.updateMany({
    where: { ...where, status: "queued" },
    data: { status: "cancelled", dueAt: null, lastError: reason, settledAt: now() },
  });
}

const eventIds = async (tx: Transaction, where: Prisma.EventWhereInput) =>
  (await tx.event.findMany({ where, select: { id: true } })).map(({ id }) => id);

/** For news that has stopped being true before it could be sent. */
export async function cancelNews(tx: Transaction, where: Prisma.EventWhereInput, reason: string) {
  const ids = await eventIds(tx, where);
  if (ids.length) await cancelQueued(tx, { eventId: { in: ids }, dueAt: { not: null } }, reason);
}

/** For news that was cancelled for this reason, and is true again. */
export async function requeueNews(
  tx: Transaction,
  projectId: number,
  where: Prisma.EventWhereInput,
  reason: string,
) {
  const ids = await eventIds(tx, where);
  const requeued = await tx.$executeRaw`
    UPDATE "Delivery" SET status = 'queued', "dueAt" = GREATEST(${now()}, "plannedAt"), "lastError" = NULL, "settledAt" = NULL
    WHERE "subscriptionId" IN (SELECT id FROM ${subscriptionsTo(projectId)} subscription)
      AND status = 'cancelled' AND "lastError" = ${reason} AND "eventId" = ANY(${ids}::int[])`;
  if (requeued)
    await retime(tx, sql`subscription."projectId" = ${projectId} AND event.id = ANY(${ids}::int[])`);
}
