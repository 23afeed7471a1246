import { messageOf } from "@/lib/errors";
import { importStep } from "@/lib/following/import-step";
import { backoff, fromNow, HOUR, now, SECOND } from "@/lib/platform/clock";
import { db, sql, type Job } from "@/lib/platform/db";
import { claim, holding, type Claimed } from "@/lib/platform/leases";
import { log } from "@/lib/platform/log";
import { shareRun } from "@/lib/platform/shared-run";
import type { JobStep } from "./job";
import { tidy } from "./tidy";

const steps: Record<string, JobStep> = { tidy, import: importStep };

async function runStep(job: Claimed<Job>) {
  const where = { id: job.id, leaseToken: job.leaseToken };
  try {
    const next = await steps[job.kind]!(job);
    if (next)
      await db().job.updateMany({ where, data: { ...next, failures: 0, lastError: null, leaseToken: null } });
    else await db().job.deleteMany({ where });
  } catch (err) {
    log().error({ err, job: job.kind }, "A job failed");
    const failures = job.failures + 1;
    const dueAt = fromNow(backoff(failures, 2 * SECOND, HOUR));
    await db().job.updateMany({
      where,
      data: { failures, lastError: messageOf(err), dueAt, leaseToken: null },
    });
  }
}

/** Runs the steps that are due, and returns how many. */
export async function runJobs(deadline: Date) {
  let ran = 0;
  await shareRun("jobs", deadline, async (run) => {
    await db().$executeRaw`
      INSERT INTO "Job" (kind, key, "dueAt") SELECT 'tidy', '', ${now()}
      WHERE NOT EXISTS (SELECT FROM "Job" WHERE kind = 'tidy') ON CONFLICT DO NOTHING`;
    // A kind that this version does not know is left for the newer one that queued it.
    const known = sql`kind = ANY(${Object.keys(steps)})`;
    for (; run.hasTime(); ran++) {
      const [job] = await claim<Job>("Job", { dueBy: now(), limit: 1, where: known });
      if (!job) return;
      await holding("Job", [job], () => runStep(job));
    }
  });
  return ran;
}

/** When a job next needs a tick of its own. Tidying can wait for whichever comes. */
export async function nextJobAt() {
  const { _min } = await db().job.aggregate({
    _min: { dueAt: true },
    where: { kind: { in: Object.keys(steps), not: "tidy" } },
  });
  return _min.dueAt;
}
