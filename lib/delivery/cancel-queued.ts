import { now } from "@/lib/platform/clock";
import type { Prisma, Transaction } from "@/lib/platform/db";

export function cancelQueued(tx: Transaction, where: Prisma.DeliveryWhereInput, reason: string) {
  return tx.delivery.updateMany({
    where: { ...where, dueAt: { not: null } },
    data: { status: "cancelled", dueAt: null, lastError: reason, settledAt: now() },
  });
}

/** For news that has stopped being true before it could be sent. */
export async function cancelNews(tx: Transaction, where: Prisma.EventWhereInput, reason: string) {
  const events = await tx.event.findMany({ where, select: { id: true } });
  if (events.length) await cancelQueued(tx, { eventId: { in: events.map(({ id }) => id) } }, reason);
}
