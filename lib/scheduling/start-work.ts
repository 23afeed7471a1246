// A request that makes work due starts it at once. The tick is what makes it certain.
import { after } from "next/server";
import { sendDue } from "@/lib/delivery/send-due";
import { runJobs } from "@/lib/jobs/run-jobs";
import { fromNow, now } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { log } from "@/lib/platform/log";
import { shareRun } from "@/lib/platform/shared-run";
import { scanDue } from "@/lib/scanning/scan-due";
import { arrangeFollowUp, scanBudget } from "./follow-up";

// A burst of requests shares one piece of work, and none of them is kept in memory waiting for it.
function inBackground(name: string, work: (deadline: Date) => Promise<unknown>) {
  const running = shareRun(`background:${name}`, fromNow(config().TICK_BUDGET), async ({ deadline }) => {
    const startedAt = now();
    await work(deadline).catch((err: unknown) => log().error({ err }, "Work was interrupted"));
    await arrangeFollowUp(startedAt);
  });
  // Only a serverless host needs telling that work goes on after the response.
  if (config().VERCEL) after(running);
}

export const startSending = () => inBackground("send", sendDue);

export const startJobs = () => inBackground("jobs", runJobs);

export const startScanning = () =>
  inBackground("scan", (deadline) => scanDue(fromNow(scanBudget())).then(() => sendDue(deadline)));
