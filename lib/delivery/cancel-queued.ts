import { retime } from "@/lib/pace/retime";
import { now } from "@/lib/platform/clock";
import { sql, type Prisma, type Transaction } from "@/lib/platform/db";
import { subscriptionsTo } from "@/lib/stacks/news/audience";
import { cancelledFor, queuedAgain } from "./transitions";

export const WITHDRAWN = "Withdrawn upstream.";
export const UNSUBSCRIBED = "Unsubscribed.";
export const DISCARDED = "Discarded after a restore.";

export function cancelQueued(tx: Transaction, where: Prisma.DeliveryWhereInput, reason: string) {
  return tx.delivery.updateMany({
    where: { ...where, status: "queued" },
    data: { status: "cancelled", dueAt: null, lastError: reason, settledAt: now() },
  });
}

const eventIds = async (tx: Transaction, projectId: number, where: Prisma.EventWhereInput) =>
  (await tx.event.findMany({ where: { ...where, projectId }, select: { id: true } })).map(({ id }) => id);

/** The ledger has no index by event, so a project's deliveries are reached through its followers. */
const ofEvents = (projectId: number, ids: number[]) => sql`"eventId" = ANY(${ids}::int[])
  AND "subscriptionId" = ANY(ARRAY(SELECT id FROM ${subscriptionsTo(projectId)} subscription))`;

/** For a project's news that has stopped being true before it could be sent. */
export async function cancelNews(
  tx: Transaction,
  projectId: number,
  where: Prisma.EventWhereInput,
  reason: string,
) {
  const ids = await eventIds(tx, projectId, where);
  if (ids.length === 0) return;
  await tx.$executeRaw`UPDATE "Delivery" SET ${cancelledFor(reason)} WHERE ${ofEvents(projectId, ids)} AND status = 'queued'`;
}

/** For news that was cancelled for this reason, and is true again. */
export async function requeueNews(
  tx: Transaction,
  projectId: number,
  where: Prisma.EventWhereInput,
  reason: string,
) {
  const ids = await eventIds(tx, projectId, where);
  const requeued = await tx.$executeRaw`
    UPDATE "Delivery" delivery SET ${queuedAgain()} WHERE ${ofEvents(projectId, ids)} AND status = 'cancelled' AND "lastError" = ${reason}`;
  if (requeued)
    await retime(tx, sql`subscription."projectId" = ${projectId} AND event.id = ANY(${ids}::int[])`);
}
