// Within one channel, destinations are on many hosts. Each host or bot is a lane, which delays only itself.
import type { Channel } from "@/lib/channels/channel";
import { db, interval, sql, type Sql } from "@/lib/platform/db";
import { singleton } from "@/lib/platform/singleton";
import { allow, nextAllowedAt } from "@/lib/platform/throttle";
import type { Gathered } from "./gather";
import { putBack, type HeldBatch } from "./settle";

/** Requests in flight to one lane from one process. */
export const LANE_CONCURRENCY = 8;

const inFlight = (channel: Channel) => singleton(`lanes:${channel.id}`, () => new Map<string, number>());

export const fullLanes = (channel: Channel) =>
  [...inFlight(channel)].filter(([, count]) => count >= LANE_CONCURRENCY).map(([lane]) => lane);

export function inLane<T>(channel: Channel, { lane }: Gathered, sending: Promise<T>) {
  if (!lane) return sending;
  const counts = inFlight(channel);
  counts.set(lane, (counts.get(lane) ?? 0) + 1);
  return sending.finally(() => {
    const left = counts.get(lane)! - 1;
    if (left) counts.set(lane, left);
    else counts.delete(lane);
  });
}

/** Gives each waiting destination a turn of its own, so that none is taken from the queue only to be put back. */
async function spreadOut(channel: string, which: Sql, from: Date, gap: number) {
  await db().$executeRaw`
    WITH waiting AS MATERIALIZED (
      SELECT delivery.id, "destinationId", urgent FROM "Delivery" delivery
      JOIN "Destination" destination ON destination.id = "destinationId"
      WHERE delivery.channel = ${channel} AND "dueAt" <= ${from} AND ${which} FOR NO KEY UPDATE OF delivery SKIP LOCKED
    ), turns AS (
      SELECT array_agg(id) AS ids, row_number() OVER (ORDER BY bool_or(urgent) DESC, MIN(id)) - 1 AS turn
      FROM waiting GROUP BY "destinationId"
    )
    UPDATE "Delivery" delivery SET "dueAt" = ${from}::timestamp + turn * ${interval(gap)}
    FROM turns, unnest(ids) AS owed(id) WHERE delivery.id = owed.id`;
}

/** Spends a message of the lane's rate and of the target's. If either has none left, the batch goes back to wait. */
export async function admit({ id, limits }: Channel, batch: HeldBatch, deliveries: Gathered[]) {
  if (!limits || deliveries.every(({ refusal }) => refusal)) return true;
  const { lane, target } = deliveries[0]!;
  const shared = [
    { key: `lane:${lane}`, rate: limits.lane, which: sql`lane = ${lane}` },
    { key: `target:${target}`, rate: limits.target, which: sql`target = ${target}` },
  ];
  for (const { key, rate, which } of shared) {
    if (await allow(key, rate)) continue;
    const from = await nextAllowedAt(key, rate);
    await putBack(batch, from);
    await spreadOut(id, which, from, rate.per / rate.count);
    return false;
  }
  return true;
}
