import { now } from "@/lib/platform/clock";
import type { Prisma, Transaction } from "@/lib/platform/db";

export function cancelQueued(tx: Transaction, where: Prisma.DeliveryWhereInput, reason: string) {
  return tx.delivery.updateMany({
    where: { ...where, dueAt: { not: null } },
    data: { status: "cancelled", dueAt: null, lastError: reason, settledAt: now() },
  });
}
