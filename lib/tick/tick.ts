import { z } from "zod";
import { fromNow, latestOf, now } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { makeDue } from "@/lib/scanning/make-due";
import { scanDue } from "@/lib/scanning/scan-due";
import { arrangeFollowUp, scanBudget } from "@/lib/scheduling/follow-up";
import { workOff } from "@/lib/scheduling/work-off";
import { makeAdvisoriesDue } from "@/lib/stacks/advisories/check-now";
import { makeRepositoriesDue } from "@/lib/stacks/sync/repository-job";

export const tickQuery = z.object({
  all: z
    .stringbool("Use true or false.")
    .optional()
    .describe(
      "First make every followed project due, and every stack's advisories and repository. Rate limits still hold.",
    ),
});

export const tickResult = z.object({
  scan: z.object({ checked: z.int(), failed: z.int(), events: z.int(), owed: z.int() }),
  send: z.object({ sent: z.int(), failed: z.int() }),
  jobs: z.int(),
});

/** Does what is due within a time budget. It may be called twice, late, or by many processes at once. */
export async function tick({ all }: z.output<typeof tickQuery> = {}): Promise<z.output<typeof tickResult>> {
  if (all) await Promise.all([makeDue(), makeAdvisoriesDue(), makeRepositoriesDue()]);
  const [startedAt, deadline] = [now(), fromNow(config().TICK_BUDGET)];
  // What is owed already does not wait for the scan, and what the scan finds has time of its own if it overran.
  const scanning = scanDue(fromNow(scanBudget()));
  const newDeadline = () => latestOf(deadline, fromNow(config().TICK_BUDGET - scanBudget()));
  const { jobs, ...send } = await workOff(deadline, scanning.then(newDeadline, newDeadline));
  await arrangeFollowUp(startedAt);
  return { scan: await scanning, send, jobs };
}
