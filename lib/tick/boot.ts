import { watchConnections } from "@/lib/platform/client-address";
import { config } from "@/lib/platform/config";
import { startTimer } from "./timer";

/** Runs once as a server process starts. A serverless function has no sockets to watch and no timer that lasts. */
export function boot() {
  if (config().VERCEL) return;
  watchConnections();
  if (config().SCHEDULER === "internal") startTimer();
}
