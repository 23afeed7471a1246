import { sendDue } from "@/lib/delivery/send-due";
import { runJobs } from "@/lib/jobs/run-jobs";
import { WORK_BUDGET } from "@/lib/platform/background";
import { fromNow, MINUTE, SECOND, sleep } from "@/lib/platform/clock";
import { logAtMostEvery } from "@/lib/platform/log";
import { isStopping } from "@/lib/platform/shutdown";
import { singleton } from "@/lib/platform/singleton";
import { scanDue } from "@/lib/scanning/scan-due";

async function repeat(name: string, work: (deadline: Date) => Promise<unknown>) {
  while (!isStopping()) {
    await work(fromNow(WORK_BUDGET)).catch((err: unknown) => {
      logAtMostEvery(MINUTE, `timer:${name}`)?.error({ err, work: name }, "Work was interrupted");
    });
    await sleep(SECOND);
  }
}

/** The parts of a tick, each on its own loop, so that a long scan never holds up mail. */
export function startTimer() {
  singleton("timer", () => [repeat("scan", scanDue), repeat("send", sendDue), repeat("jobs", runJobs)]);
}
