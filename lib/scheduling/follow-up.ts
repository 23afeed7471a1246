// With no timer in the process, whatever is left must be asked for before the function ends.
import { nextSendAt } from "@/lib/delivery/send-due";
import { nextJobAt } from "@/lib/jobs/run-jobs";
import { floorTo, fromNow, msSince, now, SECOND } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { log } from "@/lib/platform/log";
import { PARALLEL_CALLS, publishTick, schedulePeriod } from "@/lib/platform/qstash";
import { hasScanBacklog } from "@/lib/scanning/scan-due";

/** The part of a tick that scans may use. Sending keeps the rest, however much there is to scan. */
export const scanBudget = () => config().TICK_BUDGET * 0.8;

async function publishFollowUp(startedAt: Date) {
  const times = (await Promise.all([nextSendAt(), nextJobAt()])).filter((time) => time !== null);
  const next = new Date(Math.min(...times.map(Number)));

  const ranOutOfTime = msSince(startedAt) >= scanBudget();
  if (ranOutOfTime && (next <= fromNow(SECOND) || (await hasScanBacklog(startedAt)))) {
    // Calls that end together ask for the same successors, and never under the name that started them.
    const round = floorTo(now(), scanBudget()).getTime();
    await Promise.all(
      Array.from({ length: PARALLEL_CALLS }, (_, lane) => publishTick(`backlog-${round}-${lane}`)),
    );
  } else if (next < floorTo(fromNow(schedulePeriod()), schedulePeriod())) {
    const at = new Date(Math.max(next.getTime(), fromNow(SECOND).getTime()));
    await publishTick(`at-${Math.ceil(at.getTime() / SECOND)}`, at);
  }
}

/** Under QStash: parallel calls for a backlog, or a delayed one for a send or job that is due before the next tick. */
export async function arrangeFollowUp(startedAt: Date) {
  if (config().SCHEDULER !== "qstash") return;
  await publishFollowUp(startedAt).catch((err: unknown) => {
    log().warn(
      { err },
      "No further tick could be asked of QStash, so what is left waits for the next scheduled one",
    );
  });
}
