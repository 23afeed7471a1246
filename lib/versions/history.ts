import { groupBy } from "@/lib/utils/group-by";
import { settleGuesses } from "./guesses";
import { compareReadings, compareReleases, compareValues, compareVersions, firstDifference } from "./order";
import { flavourOf, isUsable, UNDATED, type Release } from "./release";
import { markAliases } from "./rolling";
import { currentSeries, isStray, splitSeries, type Series } from "./series";
import { Phase } from "./suffix";
import { tagReader, type Version } from "./tag";

export type Bump = "major" | "minor" | "patch";

export interface Entry {
  tag: string;
  /** Upstream's prerelease flag. */
  flagged: boolean;
  /** When it was published or first seen; null when it existed before we looked. Several may share one time. */
  at: Date | null;
  withdrawn: boolean;
}

export interface Labels {
  /** The monorepo package; "" for the main one. */
  stream: string;
  prerelease: boolean;
  rolling: boolean;
  backport: boolean;
  bump: Bump | null;
  /** The stable release before it in its stream. */
  previous: string | null;
}

function bumpBetween(from: Version, to: Version, bumpOfFrom: Bump | null): Bump | null {
  if (from.calendar || to.calendar || (from.numbers.length === 1 && to.numbers.length === 1)) return null;
  const place = firstDifference(from, to);
  if (place >= 0) return place === 0 ? "major" : place === 1 ? "minor" : "patch";
  // A fix or a rebuild is a patch. Another spelling or edition is as big a step as its twin.
  const rebuilt = flavourOf(from) === flavourOf(to) && compareVersions(from, to) !== 0;
  return to.phase === Phase.fix || rebuilt ? "patch" : bumpOfFrom;
}

function markBumps(series: Series, labels: Map<string, Labels>): void {
  let stable: Release | undefined;
  for (const release of series) {
    if (stable) {
      const bump = bumpBetween(stable.version, release.version, labels.get(stable.tag)!.bump);
      Object.assign(labels.get(release.tag)!, { bump, previous: stable.tag });
    }
    if (!release.prerelease) stable = release;
  }
}

function markBackports(series: Series, labels: Map<string, Labels>): void {
  let earliestSoFar = Infinity;
  let earliestHigher = Infinity;
  const descending = series.toReversed();
  for (const [i, release] of descending.entries()) {
    const above = descending[i - 1];
    if (above && compareReleases(above.version, release.version) > 0) earliestHigher = earliestSoFar;
    labels.get(release.tag)!.backport = earliestHigher < release.time;
    if (isUsable(release)) earliestSoFar = Math.min(earliestSoFar, release.time);
  }
}

/** The top of the main stream, else of the one that released last, else of the one that released most. */
function latestOf(streams: Series[][]): string | null {
  const candidates = streams.flatMap((all) => {
    const series = currentSeries(all.map((one) => one.filter(isUsable)).filter((one) => one.length > 0));
    if (!series) return [];
    const time = series.reduce((last, release) => Math.max(last, release.time), UNDATED);
    return { top: series.at(-1)!, stray: isStray(series), time, size: series.length };
  });
  candidates.sort(
    (a, b) =>
      Number(a.stray) - Number(b.stray) ||
      Number(b.top.stream === "") - Number(a.top.stream === "") ||
      compareValues(b.time, a.time) ||
      b.size - a.size ||
      compareValues(a.top.stream, b.top.stream),
  );
  return candidates[0]?.top.tag ?? null;
}

/** Labels every tag of a project named "owner/repo", and names its latest. Entries come in any order. */
export function labelHistory(
  projectName: string,
  entries: Entry[],
): { labels: Map<string, Labels>; latest: string | null } {
  const read = tagReader(projectName);
  const tags = entries.map(({ tag, flagged, at, withdrawn }) => {
    const { stream, version, prerelease, rolling } = read(tag);
    const time = at?.getTime() ?? UNDATED;
    return { tag, stream, version, prerelease: prerelease || flagged, rolling, flagged, withdrawn, time };
  });
  const releases = tags.filter((tag): tag is Release => tag.version !== null);
  const streams = [...groupBy(releases, ({ stream }) => stream).values()].map((stream) => {
    settleGuesses(stream);
    markAliases(stream.sort(compareReadings));
    return splitSeries(stream.filter(({ rolling }) => !rolling));
  });

  const labels = new Map<string, Labels>();
  for (const { tag, stream, prerelease, rolling } of tags) {
    labels.set(tag, { stream, prerelease, rolling, backport: false, bump: null, previous: null });
  }
  for (const series of streams.flat()) {
    markBumps(series, labels);
    markBackports(series, labels);
  }
  if (releases.length > 0) return { labels, latest: latestOf(streams) };

  const dated = tags.filter((tag) => isUsable(tag) && tag.time !== UNDATED);
  dated.sort((a, b) => a.time - b.time || compareValues(a.tag, b.tag));
  return { labels, latest: dated.at(-1)?.tag ?? null };
}
