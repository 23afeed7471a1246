import type { Job, Json } from "@/lib/platform/db";

/** Does one step of a job. It returns when to go on and from where, or null when the job is done. */
export type JobStep = (job: Job) => Promise<{ dueAt: Date; cursor?: Json } | null>;
