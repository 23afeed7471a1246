import { now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { createMeter } from "@/lib/scanning/meter";
import { sources } from "@/lib/sources";
import { HOST_BUDGET } from "@/lib/sources/source";

/** Until when a pause or a spent quota holds checks up, by `source:host`. */
export async function readDelays() {
  const delays = new Map<string, Date>();
  const held = await db().$queryRaw<{ id: string; until: Date }[]>`
    SELECT * FROM (
      SELECT id, GREATEST("pausedUntil", CASE WHEN "quotaLeft" = 0 THEN "quotaResetAt" END) AS until FROM "Provider"
    ) provider WHERE until > ${now()}`;
  if (held.length === 0) return delays;

  const meter = createMeter("scan");
  const usual = new Map<string, string>();
  for (const source of sources) usual.set((await source.plan(meter)).budget.id, `${source.id}:`);
  for (const { id, until } of held) {
    const queue = id.startsWith(HOST_BUDGET) ? id.slice(HOST_BUDGET.length) : usual.get(id);
    if (queue) delays.set(queue, until);
  }
  return delays;
}

export type Delays = Awaited<ReturnType<typeof readDelays>>;
