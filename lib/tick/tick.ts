import { z } from "zod";
import { sendDue } from "@/lib/delivery/send-due";
import { runJobs } from "@/lib/jobs/run-jobs";
import { sumCounts } from "@/lib/platform/counts";
import { fromNow, latestOf, now } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { makeDue } from "@/lib/scanning/make-due";
import { scanDue } from "@/lib/scanning/scan-due";
import { arrangeFollowUp, scanBudget } from "@/lib/scheduling/follow-up";
import { workOff } from "@/lib/scheduling/work-off";

export const tickQuery = z.object({
  all: z
    .stringbool("Use true or false.")
    .optional()
    .describe("First make every followed project due. Rate limits still hold."),
});

export const tickResult = z.object({
  scan: z.object({ checked: z.int(), failed: z.int(), events: z.int(), owed: z.int() }),
  send: z.object({ sent: z.int(), failed: z.int() }),
  jobs: z.int(),
});

/** Does what is due within a time budget. It may be called twice, late, or by many processes at once. */
export async function tick({ all }: z.output<typeof tickQuery> = {}): Promise<z.output<typeof tickResult>> {
  if (all) await makeDue();
  const [startedAt, deadline] = [now(), fromNow(config().TICK_BUDGET)];
  // What is owed already does not wait for the scan, and what the scan finds has time of its own if it overran.
  let working = workOff(deadline);
  const scanning = scanDue(fromNow(scanBudget()), () => {
    working = Promise.all([working, workOff(deadline)]).then((both) => sumCounts(both[0], both));
    // It is awaited when the scan has ended.
    working.catch(() => {});
  });
  // Nor does what it finds wait for a slow host that is owed something already.
  const sending = scanning.then(() => sendDue(deadline));
  // A chat message waits a moment for more news, which is time enough to find notes that are there already.
  const looking = scanning.then(() => runJobs(deadline, "evidence"));
  await Promise.allSettled([sending, working, looking]);
  const after = await workOff(latestOf(deadline, fromNow(config().TICK_BUDGET - scanBudget())));
  await arrangeFollowUp(startedAt);
  const { jobs, ...send } = sumCounts(after, [
    after,
    await working,
    { jobs: await looking, ...(await sending) },
  ]);
  return { scan: await scanning, send, jobs };
}
