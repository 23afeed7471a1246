// How far a release is from the version that a stack runs.
import type { Release } from "@/lib/platform/db";
import { sourceOf } from "@/lib/sources";
import { spellingKey, VARIANT } from "@/lib/versions/spelling";

type Named = { source: string; name: string };
type Labelled = Pick<Release, "tag" | "stream" | "rolling">;

export type Past = Labelled &
  Pick<
    Release,
    "prerelease" | "withdrawn" | "deprecated" | "publishedAt" | "licence" | "installScript" | "provenance"
  >;

const entryOf = (tag: string) => ({ tag, flagged: false, at: null, withdrawn: false });
const numbersOf = (tag: string) => /\d+(?:\.\d+)*/.exec(tag)?.[0].split(".").map(Number) ?? [];
const variantOf = (tag: string) => VARIANT.exec(tag)?.[1];
const isDate = (tag: string) => numbersOf(tag)[0]! >= 1990;

function labelsOf(project: Named, ...tags: string[]) {
  const { labels } = sourceOf(project).versioning(project.name).label(tags.map(entryOf));
  return labels.get(tags.at(-1)!)!;
}

/** Whether it is an image's tag that names no version, such as `latest`. */
export const isFloating = (project: Named, version: string) =>
  !!version && sourceOf(project).ruleOptions.includes("imageTags") && labelsOf(project, version).rolling;

/** Measures releases from a version. Where tags move, `v4` or `17-alpine` runs the newest of its line. */
export function measureFrom(project: Named, version: string) {
  const source = sourceOf(project);
  const versioning = source.versioning(project.name);
  const tagsMove = source.ruleOptions.includes("rolling");
  const numbers = numbersOf(version);
  const line = tagsMove && numbers.length < 3 ? `${numbers.join(".")}.x` : null;
  const stream = tagsMove ? labelsOf(project, version).stream : "";
  // On a registry, what follows a plus sign names a build of the same version.
  const spellingOf = (tag: string) => spellingKey(tagsMove ? tag : tag.replace(/\+.*/, ""));
  const [spelling, variant] = [spellingOf(version), variantOf(version)];

  const isKin = ({ tag, ...release }: Labelled) =>
    release.stream === stream &&
    (tagsMove ? isDate(tag) === isDate(version) : !variant || (variantOf(tag) ?? variant) === variant);
  const isInLine = ({ tag }: Labelled) => !!line && versioning.inRange(tag, line);
  const isSame = ({ tag }: Labelled) => spellingOf(tag) === spelling;
  const isAhead = (release: Labelled) =>
    !release.rolling &&
    isKin(release) &&
    versioning.compare(release.tag, version) > 0 &&
    !isInLine(release) &&
    !isSame(release);
  const ascending = <Row extends Labelled>(rows: Row[]) =>
    rows.sort((a, b) => versioning.compare(a.tag, b.tag));

  return {
    isAhead,
    /** As `isAhead`, where only the tag is at hand. */
    precedes: (tag: string) => isAhead({ ...labelsOf(project, tag), tag }),
    /** The stable releases after it, the oldest first. */
    newerIn: <Row extends Past>(history: Row[]) =>
      ascending(history.filter((row) => !row.prerelease && !row.withdrawn && isAhead(row))),
    /** The release that is run. */
    ownIn<Row extends Past>(history: Row[]): Row | undefined {
      const inLine = line ? history.filter((row) => !row.rolling && !row.prerelease && !row.withdrawn) : [];
      return (
        ascending(inLine.filter((row) => isKin(row) && isInLine(row))).at(-1) ??
        history.find(({ tag }) => tag === version) ??
        history.find(isSame)
      );
    },
    bumpTo(tag: string) {
      // Alone, `v4` would pass for a tag that has no size.
      const { bump } = labelsOf(project, ...(line ? [version, tag].map(withThreeNumbers) : [version, tag]));
      // A prerelease is no base for a bump, so beyond the version that it leads up to, that one stands in.
      const base = stableOf(version);
      return bump || tagsMove || base === stableOf(tag) ? bump : labelsOf(project, base, tag).bump;
    },
  };
}

/** The newer releases that are worth moving to, and the latest of them. */
export function offeredAmong<Row extends Past>(
  own: Past | undefined,
  newer: Row[],
  latestTag: string | null,
) {
  // A publisher deprecates a version that was a mistake, so it is nothing to be behind.
  const offered = own?.deprecated ? newer : newer.filter(({ deprecated }) => !deprecated);
  return { offered, top: offered.find(({ tag }) => tag === latestTag) ?? offered.at(-1) };
}

const stableOf = (version: string) => /^v?(?:\d+!)?\d+(?:\.\d+)*/.exec(version)?.[0] ?? version;
const withThreeNumbers = (tag: string) =>
  tag.replace(
    /\d+(?:\.\d+)*/,
    (numbers) => numbers + ".0".repeat(Math.max(0, 3 - numbersOf(numbers).length)),
  );
