import { sendDue } from "@/lib/delivery/send-due";
import { runJobs } from "@/lib/jobs/run-jobs";
import { now } from "@/lib/platform/clock";

/** Jobs and sends make each other due, so both run until a round finds nothing or the time is up. */
export async function workOff(deadline: Date) {
  const total = { sent: 0, failed: 0, jobs: 0 };
  for (;;) {
    const [working, sending] = [runJobs(deadline), sendDue(deadline)];
    await Promise.allSettled([working, sending]);
    const [jobs, { sent, failed }] = [await working, await sending];
    total.sent += sent;
    total.failed += failed;
    total.jobs += jobs;
    if (jobs + sent + failed === 0 || now() >= deadline) return total;
  }
}
