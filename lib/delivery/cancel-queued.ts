import { now } from "@/lib/platform/clock";
import type { Prisma, Transaction } from "@/lib/platform/db";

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
  await tx.$executeRaw`
    UPDATE "Delivery" SET status = 'queued', "dueAt" = ${now()}, "lastError" = NULL, "settledAt" = NULL
    WHERE "subscriptionId" IN (SELECT id FROM "Subscription" WHERE "projectId" = ${projectId} AND status = 'active')
      AND status = 'cancelled' AND "lastError" = ${reason} AND "eventId" = ANY(${await eventIds(tx, where)}::int[])`;
}
