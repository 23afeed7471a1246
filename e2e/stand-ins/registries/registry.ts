// What the stand-ins for package registries share: the packages and their validators. Each vendor adds its routes.
import { gzipSync } from "node:zlib";
import type { Exchange, Reply } from "../http";
import { failure, startUpstream } from "../upstream";

export interface Version {
  number: string;
  at: Date;
  withdrawn: boolean;
  licence?: string;
}

interface About {
  repository?: string;
  description?: string;
  /** PyPI's marker for the whole project. */
  status?: { status: "active" | "archived" | "deprecated" | "quarantined"; reason?: string };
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

  mark(status: About["status"]) {
    this.about.status = status;
    return this.change(this.versions);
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

interface Route {
  kind: string;
  /** Captures the package's key, and perhaps a version or a page. */
  path: RegExp;
  /** JSON unless given. */
  type?: string;
  /** It sends no validator. */
  plain?: boolean;
  /** It is compressed, whatever the client accepts. */
  gzip?: boolean;
  /** Undefined for a 404. */
  render(
    pkg: Package,
    given: { part: string; origin: string; path: string; accept: string },
  ): object | string | undefined;
}

export interface Vendor {
  settings(origin: string): Record<string, string>;
  /** How a name is written in a path. */
  keyOf(name: string): string;
  routes: Route[];
  /** Documents about no package, by path. */
  documents?(origin: string): Record<string, object>;
}

export async function startRegistry({ settings, keyOf, routes, documents }: Vendor) {
  const packages = new Map<string, Package>();

  function locate({ pathname }: URL) {
    const route = routes.find(({ path }) => path.test(pathname));
    const [, key = "", part = ""] = route?.path.exec(pathname) ?? [];
    return { route, key, part, pkg: packages.get(key) };
  }

  function respond({ url, headers }: Exchange): Reply {
    const { origin, pathname: path } = url;
    const document = documents?.(origin)[path];
    if (document) return { status: 200, body: document };
    const { route, pkg, part } = locate(url);
    if (!route || !pkg) return failure(404);
    const validator = route.plain ? undefined : { etag: `"${pkg.revision}"` };
    if (validator && headers["if-none-match"] === validator.etag) return { status: 304, headers: validator };
    const body =
      pkg.instead.get(route.kind) ?? route.render(pkg, { part, origin, path, accept: headers.accept ?? "" });
    if (body === undefined) return failure(404);
    const text = typeof body === "string" ? body : JSON.stringify(body);
    const type = text.startsWith("<!DOCTYPE html") ? "text/html" : (route.type ?? "application/json");
    return {
      status: 200,
      headers: { ...validator, "content-type": type, ...(route.gzip && { "content-encoding": "gzip" }) },
      json: route.gzip ? gzipSync(text) : text,
    };
  }

  const upstream = await startUpstream({
    note({ url, headers }) {
      const { route, pkg, key } = locate(url);
      return { name: pkg?.name ?? key, kind: route?.kind, userAgent: headers["user-agent"] };
    },
    respond,
    clear: () => packages.clear(),
  });

  return Object.assign(upstream, {
    settings: settings(upstream.url),
    addPackage(name: string, about?: About) {
      const pkg = new Package(name, about);
      packages.set(keyOf(name), pkg);
      return pkg;
    },
  });
}

export type RegistryStandIn = Awaited<ReturnType<typeof startRegistry>>;
