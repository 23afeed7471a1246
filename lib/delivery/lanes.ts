// Within one channel, destinations are on many hosts. Each host or bot is a lane, which delays only itself.
import pLimit, { type LimitFunction } from "p-limit";
import type { Channel, Transport } from "@/lib/channels/channel";
import { db, interval, sql, type Sql } from "@/lib/platform/db";
import { singleton } from "@/lib/platform/singleton";
import { allow, nextAllowedAt } from "@/lib/platform/throttle";
import type { Gathered } from "./gather";
import { IN_ANY_QUEUE } from "./queues";
import { putBack, type HeldBatch } from "./settle";

/** Requests in flight to one lane from one process. */
export const LANE_CONCURRENCY = 8;

/** A few more are being sealed or settled, so that no request waits for the database. */
const BATCHES_IN_LANE = LANE_CONCURRENCY + 4;

const inUse = (channel: Channel) =>
  singleton(`lanes:${channel.id}`, () => new Map<string, { batches: number; limit: LimitFunction }>());

export const fullLanes = (channel: Channel) =>
  [...inUse(channel)].filter(([, { batches }]) => batches >= BATCHES_IN_LANE).map(([lane]) => lane);

/** Does a batch's `work` with a transport whose request waits for its turn in the lane. */
export function inLane<T>(
  channel: Channel,
  { lane }: Gathered,
  transport: Transport,
  work: (queued: Transport) => Promise<T>,
) {
  if (!lane) return work(transport);
  const lanes = inUse(channel);
  const state = lanes.get(lane) ?? { batches: 0, limit: pLimit(LANE_CONCURRENCY) };
  lanes.set(lane, state);
  state.batches++;
  return work({
    ...transport,
    send: (...given) => state.limit(() => transport.send(...given)),
  }).finally(() => {
    if (--state.batches === 0) lanes.delete(lane);
  });
}

/**
 * Gives each waiting destination a turn of its own, so that none is taken from the queue only to be put back.
 * It looks each one up, as a join could scan them all.
 */
async function spreadOut(channel: string, which: Sql, from: Date, gap: number) {
  await db().$executeRaw`
    WITH waiting AS MATERIALIZED (
      SELECT id, "destinationId", urgent FROM "Delivery" delivery
      WHERE channel = ${channel} AND ${IN_ANY_QUEUE} AND "dueAt" <= ${from}
        AND (SELECT ${which} FROM "Destination" WHERE id = "destinationId")
      FOR NO KEY UPDATE OF delivery SKIP LOCKED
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
