// What the stand-ins for registries and hosts share: the log of requests, the faults, the latency and the reset.
import { STATUS_CODES } from "node:http";
import { createFaults } from "./faults";
import { serve, type Exchange, type LoggedRequest, type Reply, type WireFault } from "./http";

/** A number is a status. `retryAfter` is a 429 that names a wait in seconds. */
type Fault = WireFault | number | { retryAfter: number } | Reply;

export const failure = (status: number): Reply => ({ status, body: { error: STATUS_CODES[status] } });

function outcomeOf(fault: Fault): Reply | WireFault {
  if (typeof fault === "number") return failure(fault);
  if (typeof fault === "string" || "status" in fault) return fault;
  return { ...failure(429), headers: { "retry-after": fault.retryAfter } };
}

interface Service<Noted> {
  port?: number;
  /** What its log says of a request, beside what every log does. */
  note(exchange: Exchange): Noted;
  respond(exchange: Exchange, noted: Noted): Reply;
  /** Forgets what it holds. */
  clear(): void;
}

export async function startUpstream<Noted extends object>({
  port = 0,
  note,
  respond,
  clear,
}: Service<Noted>) {
  const fresh = () => ({ latency: 0, mostInFlight: 0 });
  const state = fresh();
  const requests: (LoggedRequest & Noted)[] = [];
  const faults = createFaults<Fault, LoggedRequest & Noted>();
  let inFlight = 0;

  const server = await serve(port, async (exchange) => {
    const request = Object.assign(exchange.log, note(exchange));
    requests.push(request);
    const fault = faults.take(request);
    const outcome = fault ? outcomeOf(fault) : respond(exchange, request);
    state.mostInFlight = Math.max(state.mostInFlight, ++inFlight);
    await exchange.elapse(state.latency);
    inFlight--;
    return outcome;
  });

  return Object.assign(state, server, {
    requests,
    fail: faults.add,
    reset() {
      Object.assign(state, fresh());
      requests.length = 0;
      faults.clear();
      clear();
      server.dropHanging();
    },
  });
}
