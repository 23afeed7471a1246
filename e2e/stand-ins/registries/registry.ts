// What the stand-ins for package registries share: the packages, the faults and the log. Each vendor adds its routes.
import { STATUS_CODES } from "node:http";
import { createFaults } from "../faults";
import { serve, type Exchange, type LoggedRequest, type Reply, type WireFault } from "../http";

export interface Version {
  number: string;
  at: Date;
  withdrawn: boolean;
  licence?: string;
}

export interface About {
  repository?: string;
  description?: string;
}

export class Package {
  versions: Version[] = [];
  revision = 0;
  /** Bodies to serve in place of its own, by the route's kind. */
  readonly instead = new Map<string, string>();

  constructor(
    readonly name: string,
    readonly about: About = {},
  ) {}

  publish(number: string, at = new Date(), licence?: string) {
    return this.change([...this.versions, { number, at, withdrawn: false, licence }]);
  }

  /** Yanks, unlists or retracts it, or with `false` takes that back. */
  withdraw(number: string, withdrawn = true) {
    return this.change(this.versions.map((each) => (each.number === number ? { ...each, withdrawn } : each)));
  }

  serveInstead(kind: string, body: object | string) {
    this.instead.set(kind, typeof body === "string" ? body : JSON.stringify(body));
    return this.change(this.versions);
  }

  change(versions: Version[]) {
    this.versions = versions;
    this.revision++;
    return this;
  }
}

export interface Route {
  kind: string;
  /** Captures the package's key, and perhaps a version or a page. */
  path: RegExp;
  /** JSON unless given. */
  type?: string;
  /** It sends no validator. */
  plain?: boolean;
  /** Undefined for a 404. */
  render(pkg: Package, given: { part: string; origin: string }): object | string | undefined;
}

export interface Vendor {
  settings(origin: string): Record<string, string>;
  /** How a name is written in a path. */
  keyOf(name: string): string;
  routes: Route[];
  /** Documents about no package, by path. */
  documents?(origin: string): Record<string, object>;
}

export interface RegistryRequest extends LoggedRequest {
  name?: string;
  kind?: string;
  userAgent?: string;
}

/** A number is a status. `retryAfter` is a 429 that names a wait in seconds. */
type Fault = WireFault | number | { retryAfter: number };

const failure = (status: number): Reply => ({ status, body: { error: STATUS_CODES[status] } });

export async function startRegistry({ settings, keyOf, routes, documents }: Vendor) {
  const state = { latency: 0, mostInFlight: 0 };
  const packages = new Map<string, Package>();
  const requests: RegistryRequest[] = [];
  const faults = createFaults<Fault, RegistryRequest>();
  let inFlight = 0;

  function respond({ url: { pathname, origin }, headers, log }: Exchange): Reply | WireFault {
    const route = routes.find(({ path }) => path.test(pathname));
    const [, key = "", part = ""] = route?.path.exec(pathname) ?? [];
    const pkg = packages.get(key);
    const request = Object.assign(log, {
      name: pkg?.name ?? key,
      kind: route?.kind,
      userAgent: headers["user-agent"],
    });
    requests.push(request);

    const fault = faults.take(request);
    if (typeof fault === "string") return fault;
    if (typeof fault === "number") return failure(fault);
    if (fault) return { ...failure(429), headers: { "retry-after": fault.retryAfter } };

    const document = documents?.(origin)[pathname];
    if (document) return { status: 200, body: document };
    if (!route || !pkg) return failure(404);
    const validator = route.plain ? undefined : { etag: `"${pkg.revision}"` };
    if (validator && headers["if-none-match"] === validator.etag) return { status: 304, headers: validator };
    const body = pkg.instead.get(route.kind) ?? route.render(pkg, { part, origin });
    if (body === undefined) return failure(404);
    const type = body.toString().startsWith("<!DOCTYPE html")
      ? "text/html"
      : (route.type ?? "application/json");
    return {
      status: 200,
      headers: { ...validator, "content-type": type },
      json: typeof body === "string" ? body : JSON.stringify(body),
    };
  }

  const server = await serve(0, async (exchange) => {
    state.mostInFlight = Math.max(state.mostInFlight, ++inFlight);
    const outcome = respond(exchange);
    await exchange.elapse(state.latency);
    inFlight--;
    return outcome;
  });

  return Object.assign(state, {
    url: server.url,
    settings: settings(server.url),
    requests,
    addPackage(name: string, about?: About) {
      const pkg = new Package(name, about);
      packages.set(keyOf(name), pkg);
      return pkg;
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

export type RegistryStandIn = Awaited<ReturnType<typeof startRegistry>>;
