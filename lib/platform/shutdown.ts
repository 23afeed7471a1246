import type { Server } from "node:http";
import { SECOND, sleep } from "./clock";
import { singleton } from "./singleton";

const GRACE = 10 * SECOND;

const state = singleton("shutdown", () => ({
  stopping: false,
  servers: new Set<Server>(),
  hooks: new Set<() => void>(),
  work: new Set<Promise<unknown>>(),
}));

/** Loops ask this before they take more work. */
export const isStopping = () => state.stopping;

export const closeOnShutdown = (server: Server) => void state.servers.add(server);

/** For a server whose idle clients must not be waited for. It stops listening, and registers its calls as work. */
export const onShutdown = (hook: () => void) => void state.hooks.add(hook);

export function finishBeforeShutdown<T>(work: Promise<T>) {
  state.work.add(work);
  return work.finally(() => state.work.delete(work));
}

/** Takes no more requests or work, and waits a while for what is under way. Leases cover the rest. */
export async function stopServing() {
  state.stopping = true;
  for (const hook of state.hooks) hook();
  const closing = [...state.servers].map((server) => new Promise((resolve) => server.close(resolve)));
  // A browser keeps its connection open after its last request is answered.
  const sweep = setInterval(() => state.servers.forEach((server) => server.closeIdleConnections()), 50);
  await Promise.race([Promise.allSettled([...closing, ...state.work]), sleep(GRACE)]);
  clearInterval(sweep);
}
