import { channels } from "@/lib/channels";
import type { Transport } from "@/lib/channels/channel";
import { latestOf } from "@/lib/platform/clock";
import { db, sql, type Sql } from "@/lib/platform/db";
import { ALL_SENDING } from "./all-sending";
import { budgetClosedUntil } from "./daily-budget";
import { QUEUES } from "./queues";

type Row = Record<"urgent" | "bulk" | "batch" | "open", Date | null> & { pauses: number | null };

/** When the channel next has something to send and may send it. Null when nothing is waiting. */
export async function nextSend(channel: string, transport: Transport | null) {
  const firstDue = (lane: Sql) =>
    sql`(SELECT MIN("dueAt") FROM "Delivery" WHERE channel = ${channel} AND ${lane})`;
  const [row] = await db().$queryRaw<Row[]>`
    SELECT
      ${firstDue(sql`urgent AND NOT yields`)} AS urgent,
      LEAST(${firstDue(sql`NOT urgent AND NOT yields`)}, ${firstDue(sql`NOT urgent AND yields`)}) AS bulk,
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

/** For each channel on which something waits, when the first of it is due. It reads one index entry for each kind of queue. */
export async function firstDueTimes() {
  const rows = await db().$queryRaw<{ channel: string; dueAt: Date | null }[]>`
    SELECT each.channel, LEAST(
      (SELECT MIN("dueAt") FROM "Batch" WHERE channel = each.channel),
      (SELECT MIN((SELECT MIN("dueAt") FROM "Delivery" WHERE channel = each.channel AND urgent = queue.urgent AND yields = queue.yields))
        FROM ${QUEUES})) AS "dueAt"
    FROM unnest(${channels.map(({ id }) => id)}::text[]) AS each(channel)`;
  return new Map(rows.flatMap(({ channel, dueAt }) => (dueAt ? [[channel, dueAt] as const] : [])));
}
