import { failure, startUpstream } from "../upstream";
import { Package, type Format, type PackageOptions } from "./package";

export type { Package };
export type NpmStandIn = Awaited<ReturnType<typeof startNpm>>;

const ABBREVIATED = "application/vnd.npm.install-v1+json";

export async function startNpm({ port = 0 } = {}) {
  const packages = new Map<string, Package>();

  const upstream = await startUpstream<{ name: string; format: Format }>({
    port,
    note: ({ url, headers }) => ({
      name: decodeURIComponent(url.pathname.slice(1)),
      format: headers.accept?.includes(ABBREVIATED) ? "abbreviated" : "full",
    }),
    respond({ headers }, { name, format }) {
      const found = packages.get(name);
      if (!found) return failure(404);
      const { json, etag } = found.render(format);
      const caching = { etag, "cache-control": "public, max-age=300", vary: "accept-encoding, accept" };
      return headers["if-none-match"] === etag
        ? { status: 304, headers: caching }
        : { status: 200, headers: caching, json };
    },
    clear: () => packages.clear(),
  });

  return Object.assign(upstream, {
    addPackage(name: string, options?: PackageOptions) {
      packages.set(name, new Package(name, options));
      return packages.get(name)!;
    },
  });
}
