// What registries that answer with a list of versions have in common. Each such source describes itself to this.
import pLimit from "p-limit";
import { messageOf } from "@/lib/errors";
import { fromNow, HOUR, MINUTE, msSince, now, SECOND, sleep } from "@/lib/platform/clock";
import { HttpFailure, openRequest } from "@/lib/platform/http";
import { singleton } from "@/lib/platform/singleton";
import type { Versioning } from "@/lib/versions";
import type { Budget, Listed, Meter, ProjectFacts, Reading, Source, Watch } from "./source";
import { lenientList, listedVersion } from "./upstream-text";

export interface Package extends Pick<ProjectFacts, "url" | "description" | "repository"> {
  /** All of them. One that cannot be stored is left out. */
  versions: Listed[];
}

export interface Registry extends Pick<Source, "id" | "title" | "ruleOptions" | "parseName" | "keyOf"> {
  versioning: Versioning;
  /** For the scans of one process. */
  limits: { inFlight: number; requestsPerSecond: number; maxBytes: number };
  request(name: string): { url: string; accept: string };
  /** "withdrawn" when the reply says that the whole package was taken back. */
  read(body: AsyncIterable<Uint8Array>, name: string): Promise<Package | "withdrawn">;
}

interface Validators {
  etag?: string;
  lastModified?: string;
}

/** One batch is asked while the other is recorded. */
const LANES = 2;
const BATCH_SIZE = 125;
/** For a reply to begin, and for a batch to begin its last request. */
const PATIENCE = 15 * SECOND;

const unavailable = (health: "gone" | "blocked" | "failing", reason: string) =>
  ({ kind: "unavailable", health, reason }) as const;

/** Spaces this process's requests evenly. */
async function keepPace({ id, limits }: Registry) {
  const pace = singleton(`pace:${id}`, () => ({ nextAt: 0 }));
  const wait = Math.max(0, pace.nextAt - performance.now());
  pace.nextAt = performance.now() + wait + SECOND / limits.requestsPerSecond;
  if (wait >= 1) await sleep(wait);
}

/** The header is a number of seconds or a date. */
function retryTime(header: string | null) {
  const wait = /^\d+$/.test(header ?? "") ? Number(header) * SECOND : Date.parse(header ?? "") - Date.now();
  return Number.isNaN(wait) ? undefined : fromNow(Math.min(HOUR, Math.max(wait, SECOND)));
}

function readingOf(
  { title, keyOf }: Registry,
  watch: Watch,
  found: Package | "withdrawn",
  cursor: Validators,
) {
  if (found === "withdrawn")
    return { ...unavailable("gone", `The package was withdrawn from ${title}.`), withdrawn: true };
  const { versions, ...facts } = found;
  const entries = lenientList(listedVersion).parse(versions);
  // A package that we know has had versions, so this reply is at fault.
  if (entries.length === 0)
    return unavailable(watch.upstreamId ? "failing" : "gone", `${title} lists no versions of the package.`);
  return {
    kind: "read",
    facts: { ...facts, upstreamId: keyOf(watch.name), name: watch.name, stars: null, archived: false },
    releases: { entries, complete: true, removed: [] },
    tags: null,
    cursor,
  } satisfies Reading;
}

/** The whole list is one document, so its validators hold for a thorough check too. */
async function ask(
  registry: Registry,
  watch: Watch,
  pause: (until?: Date) => Promise<Date>,
): Promise<Reading> {
  const { title, limits } = registry;
  const { url, accept } = registry.request(watch.name);
  const { etag, lastModified } = (watch.cursor ?? {}) as Validators;
  const { status, headers, body, discard } = await openRequest(url, {
    headers: {
      accept,
      ...(etag ? { "if-none-match": etag } : lastModified && { "if-modified-since": lastModified }),
    },
    timeout: PATIENCE,
    bodyTimeout: 2 * MINUTE,
    maxBytes: limits.maxBytes,
  });
  try {
    if (status === 200) {
      const found = await registry.read(body, watch.name).catch((error: unknown) => {
        throw error instanceof HttpFailure ? error : new Error(`${title}'s reply could not be read.`);
      });
      const [etag, lastModified] = ["etag", "last-modified"].map((name) => headers.get(name) ?? undefined);
      return readingOf(registry, watch, found, { etag, lastModified });
    }
    if (status === 304 && watch.cursor) return { kind: "unchanged" };
    if (status === 429)
      return { kind: "postponed", until: await pause(retryTime(headers.get("retry-after"))) };
    if (status === 404 || status === 410) return unavailable("gone", `The package is not on ${title}.`);
    if (status === 451) return unavailable("blocked", `${title} has blocked access to the package.`);
    return unavailable("failing", `${title} answered ${status}.`);
  } finally {
    await discard();
  }
}

/** The meter is asked and told once for the batch, not for each request. */
async function checkAll(registry: Registry, budget: Budget, watches: Watch[], meter: Meter) {
  const closedUntil = await meter.closedUntil(budget);
  if (closedUntil) return watches.map((): Reading => ({ kind: "postponed", until: closedUntil }));

  const startedAt = now();
  const spend = { points: 0, ms: 0, served: false };
  let paused: Promise<Date> | undefined;
  const pause = (until?: Date) =>
    (paused ??= meter.pause(budget, `${registry.title} asks us to slow down.`, until));

  async function checkOne(watch: Watch): Promise<Reading> {
    if (paused) return { kind: "postponed", until: await paused };
    if (msSince(startedAt) >= PATIENCE) return { kind: "postponed", until: fromNow(SECOND) };
    await keepPace(registry);
    const askedAt = now();
    const reading = await ask(registry, watch, pause).catch((error) =>
      unavailable("failing", messageOf(error)),
    );
    spend.points++;
    spend.ms += msSince(askedAt);
    spend.served ||= reading.kind === "read" || reading.kind === "unchanged";
    return reading;
  }

  const limit = pLimit(Math.ceil(registry.limits.inFlight / LANES));
  const readings = await Promise.all(watches.map((watch) => limit(checkOne, watch)));
  await meter.spend(budget, spend);
  return readings;
}

export function listSource(registry: Registry): Source {
  const { id, title, ruleOptions, parseName, keyOf, limits } = registry;
  // There is no quota, so the budget is what our own pace allows.
  const budget: Budget = {
    id,
    quota: (limits.requestsPerSecond * HOUR) / SECOND,
    msPerMinute: limits.inFlight * MINUTE,
    typicalCheck: { points: 1, ms: 100 },
  };
  return {
    ...{ id, title, ruleOptions, parseName, keyOf },
    holds: "package",
    ways: [],
    versioning: () => registry.versioning,
    plan: async () => ({ budget, batchSize: BATCH_SIZE, concurrency: LANES }),
    check: (watches, meter) => checkAll(registry, budget, watches, meter),
  };
}
