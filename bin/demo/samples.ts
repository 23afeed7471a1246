// Made-up projects, each of a kind that is followed differently.
import type { GitHubStandIn } from "@/e2e/stand-ins/github";
import { ago, DAY } from "@/lib/platform/clock";
import { FURTHER, STARRED } from "./further-samples";

type Past = [daysAgo: number, tag: string, title: string, ...changes: string[]];

export interface Sample {
  name: string;
  description: string;
  stars: number;
  archived?: boolean;
  fork?: boolean;
  releases?: Past[];
  tags?: string[];
}

// prettier-ignore
const SAMPLES: Sample[] = [
  {
    name: "acme-demo/tidepool",
    description: "A made-up connection pool: an ordinary library, with prereleases and a backport.",
    stars: 12_400,
    releases: [
      [420, "v2.6.0", "Named pools", "Pools take a `name`, which shows in errors."],
      [335, "v2.7.0", "Idle timeouts", "`idleTimeout` closes connections that nobody uses."],
      [290, "v2.7.1", "A timer leak mended", "An idle timer no longer keeps the process alive."],
      [212, "v2.8.0", "Warm starts", "`min` opens connections ahead of the first request."],
      [150, "v2.8.1", "A fairer queue", "Waiting callers are served in order."],
      [96, "v3.0.0-beta.1", "A first look at 3.0", "Callbacks give way to promises."],
      [71, "v3.0.0-rc.1", "Release candidate", "The API of 3.0 is frozen."],
      [58, "v3.0.0", "Promises throughout", "**Breaking:** callbacks are gone.", "**Breaking:** `destroy()` is now `close()`."],
      [41, "v3.0.1", "Closing twice is safe", "A second `close()` no longer throws."],
      [23, "v2.8.2", "The closing fix, for 2.x", "A second `destroy()` no longer throws."],
      [12, "v3.1.0-rc.1", "Health checks, to try", "`validate` tests a connection before it is lent."],
      [4, "v3.1.0", "Health checks", "`validate` tests a connection before it is lent.", "`pool.stats()` counts idle, busy and waiting.", "Errors say how long the caller waited."],
    ],
  },
  {
    name: "acme-demo/regatta",
    description: "A made-up interface kit: a monorepo, whose packages are released apart.",
    stars: 3150,
    releases: [
      [240, "@regatta/core@1.8.0", "Dialogs", "`Dialog` traps and restores the focus."],
      [200, "@regatta/icons@0.9.0", "Weather icons", "24 new icons."],
      [170, "@regatta/cli@2.2.0", "Themes from the command line", "`regatta theme` writes a palette."],
      [88, "@regatta/core@2.0.0", "Design tokens", "**Breaking:** colours are CSS variables."],
      [60, "@regatta/cli@2.2.1", "Paths with spaces", "Folders with spaces in their names work."],
      [33, "@regatta/icons@1.0.0", "Stable names", "Icon names will no longer change."],
      [15, "@regatta/core@2.1.0", "Date picker", "`DatePicker` follows the locale."],
      [6, "@regatta/cli@2.3.0", "Upgrades", "`regatta upgrade` rewrites old imports."],
    ],
  },
  {
    name: "acme-demo/sextant",
    description: "A made-up geometry library that tags its versions and publishes no releases.",
    stars: 860,
    tags: ["v0.9.0", "v1.0.0", "v1.0.1", "v1.1.0", "v1.2.0-rc.1", "v1.2.0"],
  },
  {
    name: "acme-demo/driftwood",
    description: "A made-up logger that is archived, and whose last tag never got a release.",
    stars: 2040,
    archived: true,
    releases: [
      [900, "v4.1.0", "Child loggers", "`child()` inherits its parent's fields."],
      [760, "v4.1.1", "Circular objects", "Logging a circular object no longer throws."],
    ],
    tags: ["v4.2.0"],
  },
];

const UPCOMING = [
  [
    "Graceful draining",
    "`pool.drain()` waits for lent connections to come back.",
    "A draining pool refuses new callers at once.",
  ],
  ["Cancellation", "`acquire()` takes an `AbortSignal`.", "A cancelled caller leaves the queue."],
  ["Read replicas", "`replicas` spreads reads over several hosts.", "A replica that lags is skipped."],
];

function notes(name: string, tag: string, changes: string[]) {
  const install = tag.startsWith("@") ? tag : `@${name}@${tag.slice(1)}`;
  const list = changes.map((change) => `- ${change}`).join("\n");
  return `## What changed\n\n${list}\n\n## Upgrading\n\n\`\`\`sh\nnpm install ${install}\n\`\`\`\n`;
}

export const STARGAZER = "demo-stargazer";
/** Its checks fail. */
export const FAILING = "harbour-demo/foghorn";

/**
 * Every repository is made before any release, so that their ids are the same in each run.
 * The releases are returned oldest first, for the caller to publish.
 */
export function addSamples(github: GitHubStandIn) {
  const all = [...SAMPLES, ...FURTHER, ...STARRED];
  const repos = all.map(({ name, description, stars, archived = false, fork = false }) =>
    github.addRepo(name, { description, stars, archived, fork }),
  );
  github.addUser(STARGAZER, [repos[0]!, ...repos.slice(-STARRED.length)]);

  const history = all.flatMap(({ name, releases = [], tags = [] }) => {
    const repo = github.repo(name);
    tags.forEach((tag, index) => repo.tag(tag, { commitDate: ago((tags.length - index) * 40 * DAY) }));
    return releases.map(([daysAgo, tag, title, ...changes]) => {
      const publishedAt = ago(daysAgo * DAY);
      const details = { name: title, body: notes(name, tag, changes), prerelease: /-(rc|beta)/.test(tag) };
      return { name, publishedAt, publish: () => repo.release(tag, { ...details, publishedAt }) };
    });
  });
  return {
    samples: repos.slice(0, SAMPLES.length),
    history: history.sort((a, b) => +a.publishedAt - +b.publishedAt),
  };
}

/** What the first sample ships next, after it has shipped this many on demand. */
export function upcomingRelease(shipped: number) {
  const [name, ...changes] = UPCOMING[shipped % UPCOMING.length]!;
  const tag = `v3.${2 + shipped}.0`;
  return { tag, name, body: notes(SAMPLES[0]!.name, tag, changes) };
}
