import { now } from "@/lib/platform/clock";
import type { Job, Json, Transaction } from "@/lib/platform/db";

/** Does one step of a job. It returns when to go on and from where, or null when the job is done. */
export type JobStep = (job: Job) => Promise<{ dueAt: Date; cursor?: Json } | null>;

/** Queues a job, unless one of that kind and key is waiting. The caller then calls `startJobs`, or leaves it to the tick. */
export const queueJob = (tx: Transaction, job: { kind: string; key: string; cursor?: Json; dueAt?: Date }) =>
  tx.job.createMany({ data: { dueAt: now(), ...job }, skipDuplicates: true });
