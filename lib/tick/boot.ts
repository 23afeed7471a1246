import { grpcState } from "@/lib/grpc/state";
import { cache } from "@/lib/platform/cache";
import { config } from "@/lib/platform/config";
import { watchConnections } from "@/lib/platform/connections";
import { keepTryingToSchedule } from "@/lib/scheduling/ensure-schedule";

async function startGrpc() {
  // A function cannot listen, and `next dev` may boot again in one process.
  if (config().VERCEL || !config().GRPC_PORT || grpcState.whyOff || grpcState.started) return;
  grpcState.started = true;
  (await import("@/lib/grpc/server")).serveGrpc();
}

/** Runs once as a server process starts. The timer reaches nearly all the code, so it is loaded only if it runs. */
export async function boot() {
  watchConnections();
  void startGrpc();
  // Loading its client takes longer than a request may wait for it.
  cache();
  // No timer lasts in a serverless function.
  if (config().SCHEDULER === "internal" && !config().VERCEL) (await import("./timer")).startTimer();
  void keepTryingToSchedule();
}
