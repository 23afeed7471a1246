import { floorTo, now } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { sql, type Job, type Json, type Sql, type Transaction } from "@/lib/platform/db";
import { schedulePeriod } from "@/lib/platform/qstash";

/** Does one step of a job. It returns when to go on and from where, or null when the job is done. */
export type JobStep = (job: Job) => Promise<{ dueAt: Date; cursor?: Json } | null>;

/** Queues a job, unless one of that kind and key is waiting. The caller then calls `startJobs`, or leaves it to the tick. */
export const queueJob = (tx: Transaction, job: { kind: string; key: string; cursor?: Json; dueAt?: Date }) =>
  tx.job.createMany({ data: { dueAt: now(), ...job }, skipDuplicates: true });

// A job that is running keeps its lease, and is marked to run again.
const waking = () => sql`woken = job."leaseToken" IS NOT NULL,
  "dueAt" = CASE WHEN job."leaseToken" IS NULL THEN LEAST(job."dueAt", ${now()}) ELSE job."dueAt" END`;

/** Gives these jobs a step that begins after this transaction. */
export const wakeJobs = (tx: Transaction, where: Sql) => tx.$executeRaw`
  UPDATE "Job" job SET ${waking()} WHERE id IN (SELECT id FROM "Job" WHERE ${where} ORDER BY id FOR NO KEY UPDATE)`;

/** As `queueJob`, for a job that must not end without seeing this transaction. */
export const wakeOrQueueJob = (
  tx: Transaction,
  job: { kind: string; key: string; cursor: Json },
) => tx.$executeRaw`
  INSERT INTO "Job" AS job (kind, key, cursor, "dueAt") VALUES (${job.kind}, ${job.key}, ${JSON.stringify(job.cursor)}::jsonb, ${now()})
  ON CONFLICT (kind, key) DO UPDATE SET ${waking()}`;

/** A due time that is not worth a tick of its own: under QStash, that of the next scheduled one. */
export function lazily(time: Date) {
  if (config().SCHEDULER !== "qstash") return time;
  return floorTo(new Date(time.getTime() + schedulePeriod() - 1), schedulePeriod());
}
