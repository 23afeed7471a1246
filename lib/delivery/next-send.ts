import type { Transport } from "@/lib/channels/channel";
import { db } from "@/lib/platform/db";

/** When the channel next has something to send and may send it. Null when nothing is waiting. */
export async function nextSend(channel: string, transport: Transport | null) {
  const [row] = await db().$queryRaw<Record<"urgent" | "bulk" | "batch" | "open", Date | null>[]>`
    SELECT
      (SELECT MIN("dueAt") FROM "Delivery" WHERE channel = ${channel} AND urgent) AS urgent,
      (SELECT MIN("dueAt") FROM "Delivery" WHERE channel = ${channel} AND NOT urgent) AS bulk,
      (SELECT MIN("dueAt") FROM "Batch" WHERE channel = ${channel}) AS batch,
      (SELECT GREATEST("nextSlotAt", "pausedUntil") FROM "Provider" WHERE id = ${transport?.id}) AS open`;
  const { urgent, bulk, batch, open } = row!;
  const dueTimes = [urgent, bulk, batch].filter((time) => time !== null).map(Number);
  if (dueTimes.length === 0) return null;
  return { dueAt: new Date(Math.min(...dueTimes)), openAt: open ?? new Date(0), batchDueAt: batch };
}
