import type { Transport } from "@/lib/channels/channel";
import { msSince } from "@/lib/platform/clock";
import { db, type Batch } from "@/lib/platform/db";
import type { Claimed } from "@/lib/platform/leases";
import { decryptJson } from "@/lib/platform/secrets";
import { stillWanted } from "./gather";
import type { Sealed } from "./seal";
import { closeBatch, deferred } from "./settle";

/**
 * A batch that is due again was left by a dead worker or an unclear reply. Returns it to be resent
 * unchanged where the provider will drop a repeat; otherwise its deliveries go back into the queue.
 */
export async function reopen(batch: Claimed<Batch>, transport: Transport): Promise<Sealed | null> {
  const ids = batch.deliveryIds.map(String);
  const deduplicated =
    batch.transport === transport.id && msSince(batch.createdAt) < transport.deduplicatesFor;
  const [consent] = await db().$queryRaw<{ anyone: boolean | null }[]>`
    SELECT bool_or(${stillWanted}) AS anyone FROM "Delivery" delivery
    LEFT JOIN "Subscription" subscription ON subscription.id = "subscriptionId"
    WHERE delivery.id = ANY(${ids}::bigint[])`;

  if (!consent?.anyone) {
    await closeBatch(
      batch,
      ids.map((id) => ({ id, status: "cancelled", lastError: "No longer subscribed." })),
    );
  } else if (batch.payload && deduplicated) {
    return decryptJson<Sealed>(batch.payload);
  } else {
    await closeBatch(
      batch,
      await deferred(ids, batch.payload ? "The outcome of the last attempt is unknown." : "Interrupted."),
    );
  }
  return null;
}
