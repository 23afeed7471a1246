import { ALL_SENDING } from "@/lib/delivery/all-sending";
import { now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";

interface Waiting {
  /** Null while sending is not paused. */
  pausedAt: Date | null;
  /** Mail that someone asked for: confirmations and samples. */
  asked: number;
  alerts: number;
  oldestAt: Date | null;
}

/** What lifting the pause would send, batches that were under way included. What is planned for later would not go yet. */
export async function readWaiting() {
  const [waiting] = await db().$queryRaw<Waiting[]>`
    SELECT (SELECT "nextSlotAt" FROM "Provider" WHERE id = ${ALL_SENDING}) AS "pausedAt",
      COUNT(*) FILTER (WHERE urgent)::int AS asked, COUNT(*) FILTER (WHERE NOT urgent)::int AS alerts,
      MIN("createdAt") AS "oldestAt"
    FROM "Delivery" WHERE status = 'sealed' OR (status = 'queued' AND ("plannedAt" > ${now()}) IS NOT TRUE)`;
  return waiting!;
}
