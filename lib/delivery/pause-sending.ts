import { now } from "@/lib/platform/clock";
import { db, sql, type Sql } from "@/lib/platform/db";
import { ALL_SENDING, INDEFINITELY } from "./all-sending";

/** Nothing is sent, and nothing is lost, until `resumeSending`. `run` can make it part of a transaction. */
export async function pauseSending(
  reason: string,
  run = (statement: Sql): Promise<unknown> => db().$executeRaw(statement),
) {
  await run(sql`
    INSERT INTO "Provider" (id, "pauseReason", "nextSlotAt", "pausedUntil")
    VALUES (${ALL_SENDING}, ${reason}, ${now().toISOString()}::timestamp, ${INDEFINITELY.toISOString()}::timestamp)
    ON CONFLICT (id) DO UPDATE SET "pauseReason" = excluded."pauseReason", "nextSlotAt" = excluded."nextSlotAt"`);
}

/** Answers whether it was paused. */
export async function resumeSending() {
  const { count } = await db().provider.deleteMany({ where: { id: ALL_SENDING } });
  return count > 0;
}
