import { sendDue } from "@/lib/delivery/send-due";
import { runJobs } from "@/lib/jobs/run-jobs";
import { fromNow, MINUTE, SECOND, sleep } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { logAtMostEvery } from "@/lib/platform/log";
import { isStopping } from "@/lib/platform/shutdown";
import { singleton } from "@/lib/platform/singleton";
import { scanDue } from "@/lib/scanning/scan-due";

async function repeat(name: string, work: (deadline: Date) => Promise<unknown>) {
  while (!isStopping()) {
    // Not awaited: a source, channel or kind of job that is slow must not keep the others from their next turn.
    void work(fromNow(config().TICK_BUDGET)).catch((err: unknown) => {
      logAtMostEvery(MINUTE, `timer:${name}`)?.error({ err, work: name }, "Work was interrupted");
    });
    await sleep(SECOND);
  }
}

/** The parts of a tick, each on its own loop, so that a long scan never holds up mail. */
export function startTimer() {
  void singleton("timer", () =>
    Promise.all([repeat("scan", scanDue), repeat("send", sendDue), repeat("jobs", runJobs)]),
  );
}
