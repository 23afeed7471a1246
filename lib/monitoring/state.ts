import { IN_ANY_QUEUE } from "@/lib/delivery/queues";
import { now } from "@/lib/platform/clock";
import { db, raw, sql } from "@/lib/platform/db";
import { HOST_BUDGET } from "@/lib/sources/source";
import { AMEND_LIMIT } from "@/lib/summaries/amend-limits";

export interface Backlog {
  work: "scan" | "send" | "job";
  due: number;
  oldestDueAt: Date | null;
}

/** A table's due rows. Its index starts with `column`, whose few values are stepped through, as only PostgreSQL 18 does unasked. */
function dueIn(table: string, column: string) {
  const name = raw(column);
  const least = sql`SELECT MIN(${name}) FROM ${raw(`"${table}"`)} WHERE "dueAt" IS NOT NULL`;
  return sql`${raw(`"${table}"`)} WHERE "dueAt" <= ${now()} AND ${name} = ANY(ARRAY(
    WITH RECURSIVE each(value) AS (${least} UNION ALL SELECT (${least} AND ${name} > value) FROM each WHERE value IS NOT NULL)
    SELECT value FROM each))`;
}

/** What is due and not yet taken, across all processes. */
export const readBacklog = () => db().$queryRaw<Backlog[]>`
  SELECT 'scan' AS work, COUNT(*)::int AS due, MIN("dueAt") AS "oldestDueAt" FROM ${dueIn("Project", "source")}
  UNION ALL SELECT 'send', COALESCE(SUM(size), 0)::int, MIN(since) FROM (
    SELECT 1 AS size, "dueAt" AS since FROM ${dueIn("Delivery", "channel")} AND ${IN_ANY_QUEUE}
    UNION ALL SELECT cardinality("deliveryIds"), "createdAt" FROM "Batch" WHERE attempts > 0 OR "dueAt" <= ${now()}
  ) waiting
  UNION ALL SELECT 'job', COUNT(*)::int, MIN("dueAt") FROM ${dueIn("Job", "kind")}`;

export const countFollowed = () => db().project.count({ where: { dueAt: { not: null } } });

/** Each outside service's quota and pause, as they stand now. */
export async function readProviders() {
  const providers = await db().provider.findMany({
    where: { NOT: [AMEND_LIMIT, HOST_BUDGET].map((startsWith) => ({ id: { startsWith } })) },
    orderBy: { id: "asc" },
  });
  return providers.map(({ id, quota, quotaLeft, quotaResetAt, pausedUntil, pauseReason }) => ({
    id,
    quota,
    quotaLeft: quotaResetAt && quotaResetAt > now() ? quotaLeft : quota,
    pause: pausedUntil && pausedUntil > now() ? { until: pausedUntil, reason: pauseReason } : null,
  }));
}
