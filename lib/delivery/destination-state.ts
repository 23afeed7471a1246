// What a provider's answer to one message means for the rest of its destination's.
import type { MessageResult } from "@/lib/channels/channel";
import { disableAndTell } from "@/lib/destinations/disable-and-tell";
import { ago, DAY } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { encryptJson } from "@/lib/platform/secrets";
import type { Verdict } from "./settle";

const FAILING_FOR = 2 * DAY;

const destinationOf = (deliveryId: string) =>
  db()
    .delivery.findUnique({ where: { id: BigInt(deliveryId) } })
    .destination();

export async function holdDestinationOf(deliveryId: string, until: Date) {
  await db().$executeRaw`
    WITH held AS (
      UPDATE "Destination" SET "heldUntil" = GREATEST("heldUntil", ${until})
      WHERE id = (SELECT "destinationId" FROM "Delivery" WHERE id = ${deliveryId}::bigint) RETURNING id
    )
    UPDATE "Delivery" SET "dueAt" = ${until} WHERE "destinationId" = (SELECT id FROM held) AND "dueAt" < ${until}`;
}

export async function disableDestinationOf(deliveryId: string, gone: { reason: string; install?: boolean }) {
  const destination = await destinationOf(deliveryId);
  if (!destination?.workspaceId) return;
  const { id, installId, workspaceId } = destination;
  await disableAndTell(workspaceId, gone.install && installId ? { installId } : { id }, gone.reason);
}

/** After a delivery has failed for good: disables its destination if, for days, everything has. */
export async function disableIfFailing({ id, lastError, dueAt }: Verdict) {
  // Only a verdict on one that was deferred again and again has a due time.
  const wasRetriedForDays = !!dueAt;
  const [row] = await db().$queryRaw<{ lastSent: Date | null; firstFailed: Date | null }[]>`
    WITH log AS NOT MATERIALIZED (
      SELECT id, status, "settledAt" FROM "Delivery"
      WHERE "destinationId" = (SELECT "destinationId" FROM "Delivery" WHERE id = ${id}::bigint) AND "workspaceId" IS NOT NULL
    ), sent AS (SELECT MAX("settledAt") AS "lastSent" FROM log WHERE status = 'sent')
    SELECT "lastSent", (
      SELECT MIN("settledAt") FROM log WHERE status = 'failed' AND "settledAt" > COALESCE("lastSent", '-infinity')
    ) AS "firstFailed" FROM sent`;
  const since = wasRetriedForDays ? (row!.lastSent ?? new Date(0)) : row!.firstFailed;
  if (since && since < ago(FAILING_FOR))
    await disableDestinationOf(id, { reason: `Nothing has got through for days. ${lastError}` });
}

/** Where the workspace has the new address already, the old target stays, as it need only be unique. */
export async function moveDestinationOf(deliveryId: string, moved: NonNullable<MessageResult["moved"]>) {
  await db().$executeRaw`
    UPDATE "Destination" destination SET secret = ${encryptJson(moved.secret)}, target = CASE
      WHEN EXISTS (SELECT FROM "Destination" WHERE "workspaceId" = destination."workspaceId" AND target = ${moved.target})
      THEN target ELSE ${moved.target} END
    WHERE id = (SELECT "destinationId" FROM "Delivery" WHERE id = ${deliveryId}::bigint)`;
}
