import { cancelQueued } from "@/lib/delivery/cancel-queued";
import { now } from "@/lib/platform/clock";
import type { Transaction } from "@/lib/platform/db";

export type Which = { id: number } | { installId: number };

/** Nothing more is sent to them. Their subscriptions, and news planned for later, stay for when they work again. */
export async function disableDestinations(tx: Transaction, which: Which, reason: string) {
  await tx.destination.updateMany({ where: which, data: { disabledFor: reason } });
  await cancelQueued(
    tx,
    { destination: which, OR: [{ plannedAt: null }, { plannedAt: { lte: now() } }] },
    reason,
  );
}

/** If they are still gone, their next message disables them again. */
export const enableDestinations = (tx: Transaction, which: Which) =>
  tx.destination.updateMany({ where: which, data: { disabledFor: null } });
