import type { MessageResult, Transport } from "@/lib/channels/channel";
import { msSince } from "@/lib/platform/clock";
import { db, type Batch } from "@/lib/platform/db";
import type { Claimed } from "@/lib/platform/leases";
import { withConsent } from "./consent";
import { judge } from "./judge";
import { unpackPayload } from "./payload";
import type { Sealed } from "./seal";
import { closeBatch, deferred, refused, unanswered, type Verdict } from "./settle";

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

  const verdicts = batch.payload ? await judgeSealed(batch, transport) : await deferred(ids, "Interrupted.");
  // What may have arrived is recorded as that, even if its recipient has left since.
  const cancelled = new Map(refused(consents).map((verdict) => [verdict.id, verdict]));
  const mayHaveArrived = ({ status }: Verdict) => status === "unknown" || status === "sent";
  await closeBatch(
    batch,
    verdicts.map((verdict) => (!mayHaveArrived(verdict) && cancelled.get(verdict.id)) || verdict),
  );
  return null;
}

async function judgeSealed(
  { deliveryIds, payload, progress, transport: sentBy }: Batch,
  transport: Transport,
) {
  const reason = "The outcome of the last attempt is unknown.";
  const wentOneByOne = progress || (sentBy === transport.id && transport.deduplicatesFor === 0);
  if (!wentOneByOne) return unanswered(deliveryIds.map(String), reason);
  const results = (progress ?? []) as MessageResult[];
  const brokeOff = { kind: "unknown", reason } as const;
  return (await judge({ kind: "answered", results, brokeOff }, unpackPayload(payload!), true))!;
}
