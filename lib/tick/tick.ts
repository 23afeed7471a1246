import { z } from "zod";
import { sendDue } from "@/lib/delivery/send-due";
import { runJobs } from "@/lib/jobs/run-jobs";
import { fromNow, now } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { makeDue } from "@/lib/scanning/make-due";
import { scanDue } from "@/lib/scanning/scan-due";
import { arrangeFollowUp, scanBudget } from "@/lib/scheduling/follow-up";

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
  const [scan, jobs] = await Promise.all([scanDue(fromNow(scanBudget())), runJobs(deadline)]);
  const send = await sendDue(deadline);
  await arrangeFollowUp(startedAt);
  return { scan, send, jobs };
}
