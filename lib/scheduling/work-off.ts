import { sendDue } from "@/lib/delivery/send-due";
import { KINDS, runJobs } from "@/lib/jobs/run-jobs";
import { now, SECOND, sleep } from "@/lib/platform/clock";

/** A round waits this long for a slow part, such as a model's call, and the next then begins without it. */
const PATIENCE = SECOND;

/** Jobs and sends make each other due, so each runs until it has seen all that the others did, or the time is up. */
export async function workOff(deadline: Date) {
  const total = { sent: 0, failed: 0, jobs: 0 };
  const progress = () => total.sent + total.failed + total.jobs;
  const parts = [
    ...KINDS.map((kind) => async () => ({ sent: 0, failed: 0, jobs: await runJobs(deadline, kind) })),
    async () => ({ ...(await sendDue(deadline)), jobs: 0 }),
  ].map((work) => ({ work, seen: -1 }));
  const [posting, sending] = [parts[KINDS.indexOf("post")]!, parts.at(-1)!];
  type Part = (typeof parts)[number];
  const running = new Map<Part, Promise<unknown>>();
  const errors: unknown[] = [];

  async function run(part: Part) {
    part.seen = progress();
    try {
      const done = await part.work();
      for (const count of ["sent", "failed", "jobs"] as const) total[count] += done[count];
    } catch (error) {
      errors.push(error);
    }
    running.delete(part);
  }

  do {
    // During a long send, a post's queue is topped up before it runs dry, and another post starts on time.
    if (running.has(sending)) posting.seen = -1;
    for (const part of parts) if (!running.has(part) && part.seen < progress()) running.set(part, run(part));
    await Promise.race([Promise.all(running.values()), sleep(PATIENCE)]);
  } while (
    !errors.length &&
    now() < deadline &&
    (running.size || parts.some(({ seen }) => seen < progress()))
  );
  await Promise.all(running.values());
  if (errors.length) throw errors[0];
  return total;
}
