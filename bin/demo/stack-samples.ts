// What the demo's stack runs: made-up packages and images, their histories and their advisories.
import type { HostsStandIn } from "@/e2e/stand-ins/hosts";
import type { NpmStandIn } from "@/e2e/stand-ins/npm";
import type { Advisory } from "@/e2e/stand-ins/osv";
import type { Registries } from "@/e2e/stand-ins/registries";
import { ago, DAY } from "@/lib/platform/clock";

/** A history lists `version@daysAgo`. Without one, the package is another sample, or private. */
type Run = [name: string, version: string, history?: string];

export const DIRECT: Run[] = [
  ["gangway-demo", "4.2.1", "4.2.1@520 4.2.2@470 4.3.0@380 4.3.1@300 5.0.0@160 5.1.0@45"],
  ["tidepool-demo", "2.8.0"],
  ["@regatta/core", "2.0.0"],
  ["@storefront/checkout", "3.4.0"],
  ["@storefront/ui", "12.0.2"],
  ["cargo-charts", "7.1.0", "7.1.0@210 7.2.0@95 8.0.0@3"],
  ["semaphore-flags", "2.3.4", "2.3.3@180 2.3.4@60"],
  ["ships-clock", "1.11.2", "1.11.2@130 1.11.3@70 1.11.4@28"],
  ["sounding-line", "9.0.1", "9.0.0@110 9.0.1@40"],
  ["purser", "3.6.0", "3.6.0@340 3.7.0@220 3.8.0@90 3.8.1@31"],
  ["old-salt", "2.88.0", "2.87.0@1500 2.88.0@1200"],
];

export const INDIRECT: Run[] = [
  ["bosun-args", "1.2.5", "1.2.5@900 1.2.6@610 1.2.8@330"],
  ["cleat", "6.0.0", "6.0.0@400"],
  ["deep-splice", "4.17.1", "4.17.1@800 4.17.2@500 4.18.0@120"],
  ["fathom-bytes", "3.1.2", "3.1.2@640"],
  ["flotsam", "0.7.0", "0.7.0@280 0.7.1@75"],
  ["hawser", "8.4.0", "8.3.0@200 8.4.0@50"],
  ["ratline", "2.1.3", "2.1.3@720"],
  ["scupper", "1.4.0", "1.4.0@1100 2.0.0@700 3.0.0@150"],
  ["shackle-cookie", "0.6.0", "0.6.0@450 0.7.0@140 0.7.2@100"],
  ["spinnaker-qs", "6.13.0", "6.13.0@170"],
];

export const PYTHON: Run[] = [
  ["tide-tables", "2.0"],
  ["dead-reckoning", "1.26.4", "1.26.4@420 2.0.0@250 2.1.0@80"],
  ["harbour-yaml", "6.0.2", "6.0.1@500 6.0.2@160"],
  ["port-authority", "2.31.0", "2.31.0@360 2.32.0@190 2.32.3@170"],
  ["signal-lamp", "5.4.0", "5.4.0@65"],
];

export const IMAGES: Run[] = [
  ["harbour-demo/ledger-db", "16.3", "16.3@240 16.4@140 17.0@90 17.1@35"],
  ["harbour-demo/breakwater", "latest", "latest@20"],
];

// prettier-ignore
export const ADVISORIES: Advisory[] = [
  { package: "npm:gangway-demo", id: "DEMO-1001", severity: "HIGH", fixed: "4.3.1", summary: "Static files can be read from outside their folder" },
  { package: "npm:deep-splice", id: "DEMO-1002", severity: "MODERATE", fixed: "4.17.2", summary: "Prototype pollution when merging untrusted objects" },
  { package: "npm:shackle-cookie", id: "DEMO-1003", severity: "LOW", fixed: "0.7.0", summary: "A cookie's name may hold characters that set other fields" },
  { package: "npm:bosun-args", id: "DEMO-1004", severity: "MODERATE", fixed: "1.2.6", summary: "A crafted argument takes very long to parse" },
  { package: "pypi:port-authority", id: "DEMO-1005", severity: "MODERATE", fixed: "2.32.0", summary: "A session skips certificate checks after one request without them" },
  { package: "npm:gangway-demo", id: "DEMO-1006", aliases: ["DEMO-CVE-77"], severity: "CRITICAL", fixed: "5.0.0", summary: "A crafted header bypasses middleware, and with it any sign-in check" },
];

const MANIFESTS: Record<string, object> = {
  "cargo-charts@8.0.0": { license: "BUSL-1.1" },
  "old-salt@2.88.0": { deprecated: "No longer maintained. Use the built-in fetch." },
};

const historyOf = ([, , history]: Run) =>
  (history?.split(" ") ?? []).map((past) => {
    const [version, daysAgo] = past.split("@");
    return { version: version!, at: ago(Number(daysAgo) * DAY) };
  });

const withHistory = (runs: Run[]) => runs.filter(([, , history]) => history);

/** Returns the versions on npm, each ready to be published, as `addPackages` does. The others are published now. */
export function addStackSamples(npm: NpmStandIn, { pypi }: Registries, hosts: HostsStandIn) {
  for (const run of withHistory(PYTHON)) {
    const pkg = pypi.addPackage(run[0]);
    for (const { version, at } of historyOf(run)) pkg.publish(version, at);
  }
  for (const run of IMAGES) {
    const image = hosts.addImage(run[0]);
    for (const { version, at } of historyOf(run)) image.push(version, at);
  }
  return withHistory([...DIRECT, ...INDIRECT]).flatMap((run) => {
    const [name] = run;
    const pkg = npm.addPackage(
      name,
      name === "gangway-demo" ? { repository: "github:harbour-demo/gangway" } : {},
    );
    return historyOf(run).map(({ version, at }) => {
      const manifest = { license: "MIT", ...MANIFESTS[`${name}@${version}`] };
      return { name, publishedAt: at, publish: () => pkg.publish(version, { at, manifest }) };
    });
  });
}
