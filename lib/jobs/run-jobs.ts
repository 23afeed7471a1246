import { requestStep } from "@/lib/chat/request-step";
import { messageOf } from "@/lib/errors";
import { importStep } from "@/lib/following/imports/import-step";
import { readerImportStep } from "@/lib/newsletters/imports/import-step";
import { postStep } from "@/lib/newsletters/posts/post-step";
import { backoff, fromNow, HOUR, now, SECOND } from "@/lib/platform/clock";
import { db, sql, type Job } from "@/lib/platform/db";
import { createInFlight } from "@/lib/platform/in-flight";
import { claim, holding, type Claimed } from "@/lib/platform/leases";
import { log } from "@/lib/platform/log";
import { isUnderWay, shareRun, type Run } from "@/lib/platform/shared-run";
import { awaitTwins } from "@/lib/scanning/await-twins";
import { notesStep } from "@/lib/stacks/brief/notes-step";
import { advisoriesStep } from "@/lib/stacks/advisories/advisories-step";
import { lookUpStep } from "@/lib/stacks/dependencies/look-up-step";
import { repositoryStep } from "@/lib/stacks/sync/repository-job";
import { amend } from "@/lib/summaries/amend";
import { look } from "@/lib/summaries/look";
import { summarise } from "@/lib/summaries/summarise";
import type { JobStep } from "./job";
import { tidy } from "./tidy";

/** Each kind has its own lanes, so that none waits for another. `lanes` is how many run at once in a process. */
const kinds = {
  tidy: { step: tidy, lanes: 1 },
  import: { step: importStep, lanes: 1 },
  readerImport: { step: readerImportStep, lanes: 1 },
  twins: { step: awaitTwins, lanes: 1 },
  evidence: { step: look, lanes: 2 },
  summary: { step: summarise, lanes: 4 },
  amend: { step: amend, lanes: 4 },
  chat: { step: requestStep, lanes: 8 },
  chatTrack: { step: requestStep, lanes: 8 },
  stackLookUp: { step: lookUpStep, lanes: 4 },
  briefNotes: { step: notesStep, lanes: 2 },
  advisories: { step: advisoriesStep, lanes: 4 },
  stackRepository: { step: repositoryStep, lanes: 1 },
  post: { step: postStep, lanes: 2 },
} satisfies Record<string, { step: JobStep; lanes: number }>;

export type JobKind = keyof typeof kinds;

// A kind that this version does not know is left for the newer one that queued it.
const KINDS = Object.keys(kinds) as JobKind[];

/** While a step is slow, this often a free lane looks for another. */
const LOOK_AGAIN = 200;

async function runStep(step: JobStep, job: Claimed<Job>) {
  const where = { id: job.id, leaseToken: job.leaseToken };
  try {
    const next = await step(job);
    const data = { ...next, failures: 0, lastError: null, leaseToken: null, woken: false };
    const unwoken = { ...where, woken: false };
    const { count } = await (next
      ? db().job.updateMany({ where: unwoken, data })
      : db().job.deleteMany({ where: unwoken }));
    if (count === 0) await db().job.updateMany({ where, data: { ...data, dueAt: now() } });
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

async function runKind(kind: JobKind, run: Run) {
  const { step, lanes } = kinds[kind];
  const running = createInFlight("A job was interrupted, and will be taken up again");
  let ran = 0;
  try {
    while (run.hasTime()) {
      const wasIdle = running.size() === 0;
      const limit = lanes - running.size();
      const jobs = limit ? await claim<Job>("Job", { dueBy: now(), limit, where: sql`kind = ${kind}` }) : [];
      for (const job of jobs) running.add(holding("Job", [job], () => runStep(step, job)));
      ran += jobs.length;
      if (wasIdle && jobs.length === 0) break;
      if (running.size() > 0) await running.next(LOOK_AGAIN);
    }
  } finally {
    await running.all();
  }
  return ran;
}

/** The kinds that have a step due or under way. Tidying is queued here, the first time. */
export async function kindsWithWork() {
  const due = await db().$queryRaw<{ kind: string }[]>`
    WITH first AS (
      INSERT INTO "Job" (kind, key, "dueAt") SELECT 'tidy', '', ${now()}
      WHERE NOT EXISTS (SELECT FROM "Job" WHERE kind = 'tidy') ON CONFLICT DO NOTHING RETURNING kind
    )
    SELECT kind FROM first UNION SELECT kind FROM unnest(${KINDS}::text[]) AS each(kind)
    WHERE (SELECT MIN("dueAt") FROM "Job" WHERE kind = each.kind) <= ${now()}`;
  return KINDS.filter((kind) => isUnderWay(`jobs:${kind}`) || due.some((row) => row.kind === kind));
}

/** Runs the steps that are due, of every kind or one, and returns how many. */
export async function runJobs(deadline: Date, only?: JobKind) {
  const runs = (only ? [only] : await kindsWithWork()).map((kind) =>
    shareRun(`jobs:${kind}`, deadline, (run) => runKind(kind, run)),
  );
  return (await Promise.all(runs)).reduce((sum, ran) => sum + ran, 0);
}

/** When a job next needs a tick of its own. Tidying can wait for whichever comes. */
export async function nextJobAt() {
  const [first] = await db().$queryRaw<{ dueAt: Date | null }[]>`
    SELECT MIN((SELECT MIN("dueAt") FROM "Job" WHERE kind = each.kind)) AS "dueAt"
    FROM unnest(${KINDS}::text[]) AS each(kind) WHERE kind <> 'tidy'`;
  return first!.dueAt;
}
