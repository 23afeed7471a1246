// More made-up projects: those that fill the demo's dashboard, and those that wait to be imported.
import type { Sample } from "./samples";

// prettier-ignore
export const FURTHER: Sample[] = [
  {
    name: "harbour-demo/gangway",
    description: "A made-up web framework, of which the demo's stack runs an old version.",
    stars: 31_200,
    releases: [
      [520, "v4.2.1", "Trailing slashes", "A route matches with or without its trailing slash."],
      [470, "v4.2.2", "Slow clients", "A client that stops reading no longer holds its socket for ever."],
      [380, "v4.3.0", "Route groups", "`app.group()` shares a prefix and middleware.", "`res.send(status)` is deprecated. Use `res.status()`."],
      [300, "v4.3.1", "A security fix", "**Security:** `serveFiles()` no longer follows `..` out of its folder."],
      [160, "v5.0.0", "Async all the way", "**Breaking:** Node 20 or later is needed.", "**Breaking:** `res.send(status)` is removed.", "**Breaking:** wildcards need a name, as in `/*path`.", "**Security:** internal headers from clients are ignored.", "A rejected promise reaches the error handler."],
      [45, "v5.1.0", "Early hints", "`res.hint()` sends 103 Early Hints.", "Routing is about a third faster."],
    ],
  },
  {
    name: "harbour-demo/lighthouse-keeper",
    description: "A made-up uptime monitor.",
    stars: 8900,
    releases: [
      [64, "v5.3.0", "Status pages", "Each check can have a public page."],
      [9.2, "v5.4.0", "Maintenance windows", "Alerts keep quiet inside a `maintenance` window.", "Windows can repeat weekly."],
      [0.1, "v6.0.0", "Checks from several regions", "A check runs from up to five regions, and alerts when most agree.", "**Breaking:** `interval` takes a duration such as `30s`, not a number.", "**Breaking:** the `/v1/pings` endpoint is gone. Use `/v2/checks`.", "Certificates that expire within 14 days raise a warning."],
    ],
  },
  {
    name: "harbour-demo/foghorn",
    description: "A made-up pager, whose checks fail.",
    stars: 1270,
    releases: [[35, "v0.14.0", "Escalation", "An alert that nobody takes goes to the next person."]],
  },
  {
    name: "harbour-demo/ballast",
    description: "A made-up load balancer.",
    stars: 21_300,
    releases: [
      [120, "v1.27.0", "HTTP/3", "Listeners accept QUIC."],
      [30, "v1.28.0", "Slow start", "A new backend takes its share gradually."],
      [2.3, "v1.28.1", "Security fix", "**Security:** a request with two `Content-Length` headers is refused."],
      [2.2, "v1.27.1", "Security fix, for 1.27", "**Security:** a request with two `Content-Length` headers is refused."],
    ],
  },
  {
    name: "harbour-demo/bilge",
    description: "A made-up log shipper.",
    stars: 640,
    releases: [[48, "v2.0.3", "Rotation", "A rotated file is read to its end."]],
  },
  {
    name: "quay-demo/capstan",
    description: "A made-up build tool.",
    stars: 34_800,
    releases: [
      [52, "v7.1.0", "A shared cache", "`cache.remote` shares results between machines."],
      [7.4, "v7.1.1", "Watch mode on Windows", "Renaming a folder no longer stops the watcher."],
      [0.6, "v7.2.0-beta.1", "Parallel type checks", "Types are checked while the bundle is written.", "Try it with `--parallel-types`."],
    ],
  },
  {
    name: "quay-demo/halyard",
    description: "A made-up HTTP client.",
    stars: 15_100,
    releases: [
      [80, "v4.8.0", "Streams", "Bodies can be async iterables."],
      [1.2, "v4.9.0", "Retries that wait their turn", "`retry` honours `Retry-After`.", "`onRetry` is told the attempt and the delay.", "Redirects to another host drop the `Authorization` header."],
    ],
  },
  {
    name: "quay-demo/logbook",
    description: "A made-up tool for database migrations.",
    stars: 4420,
    releases: [
      [26, "v0.31.0", "Dry runs", "`logbook plan` prints the SQL and runs none of it."],
      [5.5, "v0.31.1", "Locks", "Two deploys at once no longer run a migration twice."],
    ],
  },
  {
    name: "quay-demo/spyglass",
    description: "A made-up test runner.",
    stars: 9750,
    releases: [
      [140, "v2.4.0", "Sharding", "`--shard 1/4` runs a quarter of the files."],
      [3.1, "v2.5.0", "Flaky tests, named", "A test that passes only on a retry is listed at the end.", "Snapshots are compared in a worker."],
    ],
  },
  {
    name: "quay-demo/mooring",
    description: "A made-up schema validator.",
    stars: 27_600,
    releases: [
      [75, "v3.22.0", "Dates", "`date()` takes `min` and `max`."],
      [10.6, "v3.22.1", "Unions", "An error in a union names the closest member."],
    ],
  },
];

const THINGS = ["anchor", "buoy", "compass", "dinghy", "ferry", "galley", "jetty", "keel", "rudder", "winch"];

export const STARRED: Sample[] = ["cli", "db", "kit", "ui"]
  .flatMap((kind) => THINGS.map((thing) => `${thing}-${kind}`))
  .map((name, index) => ({
    name: `shoal-demo/${name}`,
    description: "A made-up project that somebody starred.",
    stars: 50 + index * 137,
    archived: index === 3,
    fork: index === 4,
    releases: [
      [20 + index * 6, `v${1 + (index % 4)}.${index % 7}.0`, "Upkeep", "Dependencies are up to date."],
    ],
  }));
