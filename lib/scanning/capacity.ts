import { memoryCache } from "@/lib/platform/cache/memory";
import { ago, HOUR, MINUTE } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { db, sql } from "@/lib/platform/db";
import { schedulePeriod } from "@/lib/platform/qstash";
import { singleton } from "@/lib/platform/singleton";
import type { Source } from "@/lib/sources/source";
import { ACTIVE_FOR, shareOut } from "./intervals";
import { createMeter, SCAN_SHARE } from "./meter";

// The source's own estimate counts as this many full batches. A few projects fill none, and seem dear.
const ESTIMATED_BATCHES = 20;
// A queue that is planned to be full never catches up with a delay.
const PLANNED_LOAD = 0.9;
// The most that goes to dependencies whose releases nobody hears of.
const BACKGROUND_LOAD = 0.25;
// Every run of a scan asks, and counting reads each project. So a count as high as this is kept for a while.
const MANY = 2000;
const COUNT_LASTS = 2 * MINUTE;

export const onHost = (source: Source, host: string) => sql`source = ${source.id} AND host = ${host}`;

type Counts = Record<"followed" | "active" | "unheard", number>;

async function countProjects(source: Source, host: string): Promise<Counts> {
  const [kept, key] = [singleton("project-counts", memoryCache), `${source.id}:${host}`];
  const known = await kept.get(key);
  if (known) return JSON.parse(known);
  const [counts] = await db().$queryRaw<[Counts]>`
    SELECT COUNT(*) FILTER (WHERE NOT background)::int AS followed, COUNT(*) FILTER (WHERE background)::int AS unheard,
      COUNT(*) FILTER (WHERE NOT background AND "lastReleaseAt" > ${ago(ACTIVE_FOR)})::int AS active
    FROM "Project" WHERE ${onHost(source, host)} AND "dueAt" IS NOT NULL`;
  if (counts.followed + counts.unheard >= MANY) await kept.set(key, JSON.stringify(counts), COUNT_LASTS);
  return counts;
}

/** How many projects a source's host can carry, by its quota and by what checks have really cost in the last hour. */
export async function measureCapacity(source: Source, host = "") {
  const { budget, batchSize } = await source.plan(createMeter("scan"), host);
  const [row] = await db().$queryRaw<Record<"quota" | "points" | "ms" | "checks", number>[]>`
    SELECT COALESCE((SELECT quota FROM "Provider" WHERE id = ${budget.id}), ${budget.quota}::int) AS quota,
      COALESCE(SUM(points), 0)::int AS points, COALESCE(SUM(ms), 0)::int AS ms, COALESCE(SUM(checks), 0)::int AS checks
    FROM "ScanSpend" WHERE "providerId" = ${budget.id} AND slice > ${ago(HOUR)}`;
  const { quota, points, ms, checks } = row!;
  const { followed, active, unheard } = await countProjects(source, host);

  const weight = ESTIMATED_BATCHES * batchSize;
  const perCheck = (spent: number, estimate: number) => (spent + estimate * weight) / (checks + weight);
  const byPoints = quota / HOUR / perCheck(points, budget.typicalCheck.points);
  const byTime = budget.msPerMinute / MINUTE / perCheck(ms, budget.typicalCheck.ms);
  const checksPerMs = SCAN_SHARE * Math.min(byPoints, byTime);
  return {
    budget: budget.id,
    followed,
    /** How many projects can each be checked every ten minutes. */
    carries: Math.floor(checksPerMs * 10 * MINUTE),
    intervals: {
      ...shareOut(checksPerMs * PLANNED_LOAD, { active, quiet: followed - active }, config().SCAN_INTERVAL),
      background: unheard / (checksPerMs * BACKGROUND_LOAD),
      tickEvery: config().SCHEDULER === "qstash" ? schedulePeriod() : undefined,
    },
  };
}
