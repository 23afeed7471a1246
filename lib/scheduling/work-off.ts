import { channelsWithWork, sendDue } from "@/lib/delivery/send-due";
import { kindsWithWork, runJobs } from "@/lib/jobs/run-jobs";
import { now, SECOND, sleep } from "@/lib/platform/clock";
import { sumCounts } from "@/lib/platform/counts";

/** A round waits this long for a slow part, such as a model's call, and the next then begins without it. */
const PATIENCE = SECOND;
/** Longer for a scan, so that what it finds goes together. */
const PATIENCE_WITH_SCAN = 3 * SECOND;

const NONE = { sent: 0, failed: 0, jobs: 0 };

/**
 * Jobs and sends make each other due, so they run in rounds until one finds nothing or the time is up.
 * A scan beside them makes both due, and gives a new deadline as it ends.
 */
export async function workOff(deadline: Date, scan?: Promise<Date>) {
  const results: (typeof NONE)[] = [];
  const errors: unknown[] = [];
  const running = new Map<string, Promise<unknown>>();

  function start(part: string, work: () => Promise<Partial<typeof NONE> | void>) {
    if (running.has(part)) return;
    const ended = work().then(
      (counts) => counts && Object.values(counts).some(Boolean) && results.push({ ...NONE, ...counts }),
      (error: unknown) => errors.push(error),
    );
    running.set(
      part,
      ended.then(() => running.delete(part)),
    );
  }

  if (scan) start("scan", async () => void (deadline = await scan));
  try {
    while (errors.length === 0 && (now() < deadline || running.has("scan"))) {
      const wasIdle = running.size === 0;
      const resultsBefore = results.length;
      const scanning = running.get("scan");
      const [kinds, channels] = await Promise.all([kindsWithWork(), channelsWithWork()]);
      for (const kind of kinds) start(`jobs:${kind}`, async () => ({ jobs: await runJobs(deadline, kind) }));
      for (const { id } of channels) start(`send:${id}`, () => sendDue(deadline, id));
      await Promise.race(
        scanning ? [scanning, sleep(PATIENCE_WITH_SCAN)] : [Promise.all(running.values()), sleep(PATIENCE)],
      );
      if (wasIdle && running.size === 0 && results.length === resultsBefore) break;
    }
  } finally {
    await Promise.all(running.values());
  }
  if (errors.length) throw errors[0];
  return sumCounts(NONE, results);
}
