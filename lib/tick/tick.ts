import { z } from "zod";
import { sendDue } from "@/lib/delivery/send-due";
import { runJobs } from "@/lib/jobs/run-jobs";
import { WORK_BUDGET } from "@/lib/platform/background";
import { fromNow, SECOND } from "@/lib/platform/clock";
import { makeDue } from "@/lib/scanning/make-due";
import { scanDue } from "@/lib/scanning/scan-due";

// Sending keeps part of the budget, however much there is to scan.
const SCAN_BUDGET = WORK_BUDGET - 10 * SECOND;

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
  const deadline = fromNow(WORK_BUDGET);
  if (all) await makeDue();
  const [scan, jobs] = await Promise.all([scanDue(fromNow(SCAN_BUDGET)), runJobs(deadline)]);
  return { scan, send: await sendDue(deadline), jobs };
}
