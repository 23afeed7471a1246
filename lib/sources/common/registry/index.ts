// What registries that answer with a list of versions have in common. Each such source describes itself to this.
import pLimit from "p-limit";
import { messageOf } from "@/lib/errors";
import { fromNow, HOUR, MINUTE, msSince, now, SECOND } from "@/lib/platform/clock";
import { readPackage } from "./check";
import type { Registry } from "./registry";
import { Blocked, createClient, Refusal } from "./client";
import { createDetailer } from "./details";
import { PATIENCE, unavailable } from "../requests";
import type { Budget, Meter, Reading, Setback, Source, Watch } from "../../source";

/** One batch is asked while the other is recorded. */
const LANES = 2;
const LARGEST_BATCH = 125;

/** The meter is asked and told once for the batch, not for each request. */
async function checkAll(registry: Registry, budget: Budget, watches: Watch[], meter: Meter) {
  const closedUntil = await meter.closedUntil(budget);
  if (closedUntil) return watches.map((): Reading => ({ kind: "postponed", until: closedUntil }));

  const { title, limits } = registry;
  const startedAt = now();
  let paused: Promise<Date> | undefined;
  const pause = (until?: Date, reason = `${title} asks us to slow down.`) =>
    (paused ??= meter.pause(budget, reason, until));
  const client = createClient(registry, meter);
  const detailer = createDetailer(registry, client, { budget, meter, pause });

  async function setbackOf(error: unknown): Promise<Setback> {
    if (error instanceof Blocked)
      return { kind: "postponed", until: await pause(error.retryAt, error.message) };
    if (error instanceof Refusal && error.status === 429)
      return { kind: "postponed", until: await pause(error.retryAt) };
    if (error instanceof Refusal && error.status === 451)
      return unavailable("blocked", `${title} has blocked access to the package.`);
    return unavailable("failing", messageOf(error));
  }

  async function checkOne(watch: Watch): Promise<Reading> {
    if (paused) return { kind: "postponed", until: await paused };
    if (msSince(startedAt) >= PATIENCE) return { kind: "postponed", until: fromNow(SECOND) };
    return readPackage(registry, client, detailer, watch).catch(setbackOf);
  }

  const limit = pLimit(Math.ceil(limits.inFlight / LANES));
  const readings = await Promise.all(watches.map((watch) => limit(checkOne, watch)));
  const served = readings.some(({ kind }) => kind === "read" || kind === "unchanged");
  await meter.spend(budget, { ...client.spend, served });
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
  // A release is recorded when its batch ends, so none takes more than a few seconds of the pace.
  const batchSize = Math.min(LARGEST_BATCH, 2 * limits.requestsPerSecond);
  return {
    id,
    title,
    parseName,
    keyOf,
    ruleOptions: [...ruleOptions, "repository"],
    holds: "package",
    ways: [],
    versioning: () => registry.versioning,
    plan: async () => ({ budget, batchSize, concurrency: LANES }),
    check: (watches, meter) => checkAll(registry, budget, watches, meter),
  };
}
