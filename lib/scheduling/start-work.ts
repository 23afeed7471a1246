// A request that makes work due starts it at once. The tick is what makes it certain.
import { after } from "next/server";
import { channels } from "@/lib/channels";
import { sendDue } from "@/lib/delivery/send-due";
import { runJobs, type JobKind } from "@/lib/jobs/run-jobs";
import { fromNow, now } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { log } from "@/lib/platform/log";
import { shareRun } from "@/lib/platform/shared-run";
import { scanDue } from "@/lib/scanning/scan-due";
import { arrangeFollowUp, scanBudget } from "./follow-up";
import { workOff } from "./work-off";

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

export const startSending = (channel = "email") =>
  inBackground(`send:${channel}`, (deadline) => sendDue(deadline, channel));

export const startEveryChannel = () => channels.forEach(({ id }) => startSending(id));

export const startJobs = (kind: JobKind) =>
  inBackground(`jobs:${kind}`, (deadline) => runJobs(deadline, kind));

/** After a stack has changed. The summary of its advisories does not wait for its look-ups. */
export function startStackWork() {
  startJobs("stackLookUp");
  startWork();
}

export const startScanning = () =>
  inBackground("scan", (deadline) => scanDue(fromNow(scanBudget())).then(() => workOff(deadline)));

/** For a job that makes mail due, which in turn gives the job more to do. */
export const startWork = () => inBackground("work", workOff);
