import { now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { HOST_BUDGET } from "@/lib/sources/source";
import { AMEND_LIMIT } from "@/lib/summaries/amend-limits";

export interface Backlog {
  work: "scan" | "send" | "job";
  due: number;
  oldestDueAt: Date | null;
}

/** What is due and not yet taken, across all processes. */
export const readBacklog = () => db().$queryRaw<Backlog[]>`
  SELECT 'scan' AS work, COUNT(*)::int AS due, MIN("dueAt") AS "oldestDueAt" FROM "Project" WHERE "dueAt" <= ${now()}
  UNION ALL SELECT 'send', COALESCE(SUM(size), 0)::int, MIN(since) FROM (
    SELECT 1 AS size, "dueAt" AS since FROM "Delivery" WHERE "dueAt" <= ${now()}
    UNION ALL SELECT cardinality("deliveryIds"), "createdAt" FROM "Batch" WHERE attempts > 0 OR "dueAt" <= ${now()}
  ) waiting
  UNION ALL SELECT 'job', COUNT(*)::int, MIN("dueAt") FROM "Job" WHERE "dueAt" <= ${now()}`;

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
