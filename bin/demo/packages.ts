// Made-up npm packages, two of which belong to sample repositories.
import type { NpmStandIn } from "@/e2e/stand-ins/npm";
import { ago, DAY } from "@/lib/platform/clock";

type Past = [daysAgo: number, version: string, distTag?: string];

interface Sample {
  name: string;
  description: string;
  repository?: object;
  versions: Past[];
  deprecated?: [version: string, message: string];
}

// prettier-ignore
export const PACKAGES: Sample[] = [
  {
    name: "tidepool-demo",
    description: "A made-up connection pool, as it is on npm.",
    repository: { url: "git+https://github.com/acme-demo/tidepool.git" },
    versions: [[212, "2.8.0"], [71, "3.0.0-rc.1", "next"], [58, "3.0.0"], [41, "3.0.1"], [23, "2.8.2", "legacy"], [12, "3.1.0-rc.1", "next"], [4, "3.1.0"]],
    deprecated: ["3.0.0", "Closing a pool twice throws. Use 3.0.1."],
  },
  {
    name: "@regatta/core",
    description: "A made-up package from a monorepo.",
    repository: { url: "github:acme-demo/regatta", directory: "packages/core" },
    versions: [[240, "1.8.0"], [88, "2.0.0"], [15, "2.1.0"]],
  },
  {
    name: "knot_tables",
    description: "A made-up package that names no repository.",
    versions: [[300, "0.4.0"], [45, "0.5.0"], [9, "0.5.1"], [2, "1.0.0"]],
  },
];

/** Returns their versions, each ready to be published, as `addSamples` does. */
export function addPackages(npm: NpmStandIn) {
  return PACKAGES.flatMap(({ name, versions, deprecated, ...options }) => {
    const pkg = npm.addPackage(name, options);
    return versions.map(([daysAgo, version, tag]) => {
      const publishedAt = ago(daysAgo * DAY);
      const manifest = { deprecated: deprecated?.[0] === version ? deprecated[1] : undefined };
      return { name, publishedAt, publish: () => pkg.publish(version, { tag, at: publishedAt, manifest }) };
    });
  });
}
