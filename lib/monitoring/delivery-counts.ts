import { floorTo, HOUR, now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { log } from "@/lib/platform/log";

/** Adds to this hour's counts, for the operator's charts. A chart is not worth failing a send for. */
export async function countDeliveries(channel: string, counts: Record<string, number>) {
  if (!Object.values(counts).some(Boolean)) return;
  await db().$executeRaw`
    INSERT INTO "DeliveryCount" AS counted (hour, channel, outcome, count)
    SELECT ${floorTo(now(), HOUR)}, ${channel}, key, value::int FROM jsonb_each_text(${JSON.stringify(counts)}::jsonb)
    WHERE value <> '0' ORDER BY key
    ON CONFLICT (hour, channel, outcome) DO UPDATE SET count = counted.count + excluded.count`.catch(
    (err: unknown) => log().warn({ err }, "Deliveries were not counted"),
  );
}
