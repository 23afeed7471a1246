import { fromNow, msSince, now } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { needsOf, startNow, type Start } from "@/lib/projects/following";
import { typedUnread } from "@/lib/projects/project-name";
import { firstWatch, storeBaseline } from "@/lib/projects/read-unfollowed";
import type { Rule } from "@/lib/rules/schema";
import { createMeter } from "@/lib/scanning/meter";
import { sourceOf } from "@/lib/sources";
import type { Source } from "@/lib/sources/source";
import type { Failure, Named } from "./import-state";
import type { Listed } from "./set-as-listed";

/** As many as one query reads in full. */
const READ_AT_ONCE = 25;
const LOOK_AHEAD = 250;

export interface Read {
  start: Start;
  /** The first name's. The others' need the same of a check. */
  rule: Rule;
  /** For the first few names, in order. */
  results: (({ name: string } & Listed) | (Failure & { why: "missing" | "refused" | "failed" }))[];
  restUntil: Date;
  postponedUntil?: Date;
  /** Why every request failed, if all did. */
  outage?: string;
}

/** Ids by key, of those that are being checked already and so need no request. */
async function followedAmong(source: Source, names: Named[], fresh: boolean) {
  const rows = await db().project.findMany({
    where: {
      source: source.id,
      key: { in: names.map(({ name }) => source.keyOf(name)) },
      followedSince: { not: null },
      background: fresh ? false : undefined,
      health: { in: ["ok", "failing"] },
    },
    select: { id: true, key: true },
  });
  return new Map(rows.map(({ id, key }) => [key, id]));
}

/** Names that agree in this share a step. It has one host, whose outage or pause then says nothing of the others. */
export const stepOf = ({ source, name, rule = {}, destinationId }: Named) =>
  JSON.stringify([source, sourceOf({ source }).hostOf?.(name), destinationId, needsOf(rule)]);

/**
 * Finds the projects of the first few names, and takes the baselines of those that nobody follows.
 * With `fresh`, it also reads those that are checked only in the background.
 */
export async function readNext(names: Named[], given: Rule, { fresh = false } = {}): Promise<Read> {
  const rule = { ...names[0]?.rule, ...given };
  // The baseline is the first check, so the next can wait its turn.
  const start = { ...startNow(), nextCheckAt: fromNow(config().SCAN_INTERVAL) };
  const results: Read["results"] = [];
  if (names.length === 0) return { start, rule, results, restUntil: now() };

  const source = sourceOf(names[0]!);
  const near = names.slice(0, LOOK_AHEAD);
  const end = near.findIndex((named) => stepOf(named) !== stepOf(names[0]!));
  const ahead = end < 0 ? near : near.slice(0, end);
  const followed = await followedAmong(source, ahead, fresh);
  const meter = createMeter("visitor");
  // A meter lets a whole batch through, so where each project takes requests of its own, a batch is one.
  const size = rule.rolling ? 1 : Math.min(READ_AT_ONCE, (await source.plan(meter)).batchSize);
  const watches = ahead
    .filter((each) => !followed.has(source.keyOf(each.name)))
    .slice(0, size)
    .map(({ name }) => firstWatch(name, rule));

  const askedAt = now();
  const readings = await source.check(watches, meter);
  // Upstream also limits the time spent on our requests, and half of that is the scans'.
  const restUntil = fromNow(msSince(askedAt));
  const errors = readings.flatMap((each) =>
    each.kind === "unavailable" && each.health === "failing" ? each.reason : [],
  );
  const read = {
    start,
    rule,
    results,
    restUntil,
    // A host that a user chose may never answer, and the rest of the import is not to wait for it.
    outage: errors.length === readings.length && !source.isUnlisted?.(names[0]!.name) ? errors[0] : undefined,
  };

  for (const { name, rule: own, paused } of ahead) {
    const listed = { name: typedUnread({ source: source.id, name }), rule: { ...own, ...given }, paused };
    const known = followed.get(source.keyOf(name));
    const index = watches.findIndex((watch) => watch.name === name);
    const reading = readings[index];
    if (known) results.push({ ...listed, projectId: known });
    else if (!reading) break;
    else if (reading.kind === "postponed") return { ...read, postponedUntil: reading.until };
    else if (reading.kind === "read") {
      const project = await storeBaseline(source, watches[index]!, reading);
      if (!project.followedSince) start.baselined.push(project.id);
      results.push({ ...listed, projectId: project.id });
    } else {
      const missing = reading.kind === "unavailable" && reading.health !== "failing";
      const refusal = reading.kind === "unavailable" && reading.refused && reading.reason;
      results.push({
        name: listed.name,
        why: refusal ? "refused" : missing ? "missing" : "failed",
        reason:
          refusal || (missing ? "Not found, or not public." : `${source.title} gave an error. Try it again.`),
      });
    }
  }
  return read;
}
