import type { Transport } from "@/lib/channels/channel";
import { latestOf } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { ALL_SENDING } from "./all-sending";
import { budgetClosedUntil } from "./daily-budget";

type Row = Record<"urgent" | "bulk" | "batch" | "open", Date | null> & { pauses: number | null };

/** When the channel next has something to send and may send it. Null when nothing is waiting. */
export async function nextSend(channel: string, transport: Transport | null) {
  const [row] = await db().$queryRaw<Row[]>`
    SELECT
      (SELECT MIN("dueAt") FROM "Delivery" WHERE channel = ${channel} AND urgent) AS urgent,
      (SELECT MIN("dueAt") FROM "Delivery" WHERE channel = ${channel} AND NOT urgent) AS bulk,
      (SELECT MIN("dueAt") FROM "Batch" WHERE channel = ${channel}) AS batch,
      MAX(GREATEST("nextSlotAt", "pausedUntil")) AS open, MAX(pauses) AS pauses
    FROM "Provider" WHERE id IN (${transport?.id ?? ALL_SENDING}, ${ALL_SENDING})`;
  const { urgent, bulk, batch, open, pauses } = row!;
  if (!urgent && !bulk && !batch) return null;

  const closed = await budgetClosedUntil(channel);
  const dueTimes = [urgent && latestOf(urgent, closed.urgent), bulk && latestOf(bulk, closed.bulk), batch];
  return {
    dueAt: new Date(Math.min(...dueTimes.filter((time) => time !== null).map(Number))),
    openAt: open ?? new Date(0),
    batchDueAt: batch,
    pauses: pauses ?? 0,
  };
}
