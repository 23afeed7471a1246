// A request that makes work due starts it at once. The tick is what makes it certain.
import { after } from "next/server";
import { sendDue } from "@/lib/delivery/send-due";
import { fromNow, now } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { log } from "@/lib/platform/log";
import { scanDue } from "@/lib/scanning/scan-due";
import { arrangeFollowUp, scanBudget } from "./follow-up";

function inBackground(work: (deadline: Date) => Promise<unknown>) {
  const startedAt = now();
  const running = work(fromNow(config().TICK_BUDGET))
    .catch((err: unknown) => log().error({ err }, "Work was interrupted"))
    .then(() => arrangeFollowUp(startedAt));
  // Only a serverless host needs telling that work goes on after the response.
  if (config().VERCEL) after(running);
}

export const startSending = () => inBackground(sendDue);

export const startScanning = () =>
  inBackground((deadline) => scanDue(fromNow(scanBudget())).then(() => sendDue(deadline)));
