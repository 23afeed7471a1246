import type { Transport } from "@/lib/channels/channel";
import { msSince } from "@/lib/platform/clock";
import { db, type Batch } from "@/lib/platform/db";
import type { Claimed } from "@/lib/platform/leases";
import { withConsent } from "./consent";
import { unpackPayload } from "./payload";
import type { Sealed } from "./seal";
import { closeBatch, deferred, refused, unanswered } from "./settle";

/**
 * A batch that is due again was left by a dead worker or an unclear reply. Returns it to be resent
 * unchanged where the provider will drop a repeat; otherwise its deliveries go back into the queue,
 * but for posts that may have gone.
 */
export async function reopen(batch: Claimed<Batch>, transport: Transport): Promise<Sealed | null> {
  const ids = batch.deliveryIds.map(String);
  const deduplicated =
    batch.transport === transport.id && msSince(batch.createdAt) < transport.deduplicatesFor;
  const consents = await db().$queryRaw<{ id: string; refusal: string | null }[]>`
    SELECT delivery.id::text, refusal FROM "Delivery" delivery ${withConsent} WHERE delivery.id = ANY(${ids}::bigint[])`;

  const isWanted = consents.some(({ refusal }) => !refusal);
  if (batch.payload && deduplicated && isWanted) return unpackPayload(batch.payload);

  const verdicts = batch.payload
    ? await unanswered(ids, "The outcome of the last attempt is unknown.")
    : await deferred(ids, "Interrupted.");
  // A post that may have arrived is recorded as that, even if its reader has left since.
  const cancelled = new Map(refused(consents).map((verdict) => [verdict.id, verdict]));
  await closeBatch(
    batch,
    verdicts.map((verdict) => (verdict.status !== "unknown" && cancelled.get(verdict.id)) || verdict),
  );
  return null;
}
