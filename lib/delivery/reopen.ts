import type { Transport } from "@/lib/channels/channel";
import { msSince } from "@/lib/platform/clock";
import { db, type Batch } from "@/lib/platform/db";
import type { Claimed } from "@/lib/platform/leases";
import { decryptJson } from "@/lib/platform/secrets";
import { withConsent } from "./gather";
import type { Sealed } from "./seal";
import { closeBatch, deferred, refused } from "./settle";

/**
 * A batch that is due again was left by a dead worker or an unclear reply. Returns it to be resent
 * unchanged where the provider will drop a repeat; otherwise its deliveries go back into the queue.
 */
export async function reopen(batch: Claimed<Batch>, transport: Transport): Promise<Sealed | null> {
  const ids = batch.deliveryIds.map(String);
  const deduplicated =
    batch.transport === transport.id && msSince(batch.createdAt) < transport.deduplicatesFor;
  const consents = await db().$queryRaw<{ id: string; refusal: string | null }[]>`
    SELECT delivery.id::text, refusal FROM "Delivery" delivery ${withConsent} WHERE delivery.id = ANY(${ids}::bigint[])`;

  if (consents.every(({ refusal }) => refusal)) {
    await closeBatch(batch, refused(consents));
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
