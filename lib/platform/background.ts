import { after } from "next/server";
import { fromNow, SECOND } from "./clock";
import { config } from "./config";
import { log } from "./log";

/** How long one tick, or one piece of work that a request starts, goes on taking more. */
export const WORK_BUDGET = 50 * SECOND;

/** Starts at once what a request has made due. The tick is what makes it certain. */
export function inBackground(work: (deadline: Date) => Promise<unknown>) {
  const running = work(fromNow(WORK_BUDGET)).catch((err: unknown) =>
    log().error({ err }, "Work was interrupted"),
  );
  // Only a serverless host needs telling that work goes on after the response.
  if (config().VERCEL) after(running);
}
