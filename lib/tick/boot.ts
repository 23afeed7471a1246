import { config } from "@/lib/platform/config";
import { watchConnections } from "@/lib/platform/connections";
import { keepTryingToSchedule } from "@/lib/scheduling/ensure-schedule";
import { startTimer } from "./timer";

/** Runs once as a server process starts. */
export function boot() {
  watchConnections();
  // No timer lasts in a serverless function.
  if (config().SCHEDULER === "internal" && !config().VERCEL) startTimer();
  void keepTryingToSchedule();
}
