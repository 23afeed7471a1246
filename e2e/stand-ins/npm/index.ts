import { STATUS_CODES } from "node:http";
import { createFaults } from "../faults";
import { serve, type Exchange, type LoggedRequest, type Reply, type WireFault } from "../http";
import { Package, type Format, type PackageOptions } from "./package";

export type { Package };
export type NpmStandIn = Awaited<ReturnType<typeof startNpm>>;

export interface NpmRequest extends LoggedRequest {
  name: string;
  format: Format | "dist-tags";
}

/** A number is a status. `retryAfter` is a 429 that names a wait in seconds. */
export type NpmFault = WireFault | number | { retryAfter: number };

const ABBREVIATED = "application/vnd.npm.install-v1+json";
const DIST_TAGS = /^\/-\/package\/(.+)\/dist-tags$/;

const failure = (status: number): Reply => ({ status, body: { error: STATUS_CODES[status] } });

export async function startNpm({ port = 0 } = {}) {
  const state = { latency: 0, mostInFlight: 0 };
  const packages = new Map<string, Package>();
  const requests: NpmRequest[] = [];
  const faults = createFaults<NpmFault, NpmRequest>();
  let inFlight = 0;

  function respond({ name, format, ...request }: NpmRequest, { headers }: Exchange): Reply | WireFault {
    const fault = faults.take({ name, format, ...request });
    if (typeof fault === "string") return fault;
    if (typeof fault === "number") return failure(fault);
    if (fault) return { ...failure(429), headers: { "retry-after": fault.retryAfter } };

    const found = packages.get(name);
    if (!found) return failure(404);
    if (format === "dist-tags") return { status: 200, body: found.tags() };
    const { json, etag } = found.render(format);
    const caching = { etag, "cache-control": "public, max-age=300", vary: "accept-encoding, accept" };
    return headers["if-none-match"] === etag
      ? { status: 304, headers: caching }
      : { status: 200, headers: caching, json };
  }

  const server = await serve(port, async (exchange) => {
    const { url, headers, log } = exchange;
    const tagsOf = DIST_TAGS.exec(url.pathname)?.[1];
    const packument = headers.accept?.includes(ABBREVIATED) ? "abbreviated" : "full";
    const request: NpmRequest = Object.assign(log, {
      name: decodeURIComponent(tagsOf ?? url.pathname.slice(1)),
      format: tagsOf ? ("dist-tags" as const) : packument,
    } as const);
    requests.push(request);
    state.mostInFlight = Math.max(state.mostInFlight, ++inFlight);
    const outcome = respond(request, exchange);
    await exchange.elapse(state.latency);
    inFlight--;
    return outcome;
  });

  return Object.assign(state, {
    url: server.url,
    requests,
    addPackage(name: string, options?: PackageOptions) {
      packages.set(name, new Package(name, options));
      return packages.get(name)!;
    },
    fail: faults.add,
    reset() {
      Object.assign(state, { latency: 0, mostInFlight: 0 });
      requests.length = 0;
      packages.clear();
      faults.clear();
      server.dropHanging();
    },
    close: server.close,
  });
}
