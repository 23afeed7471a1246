import { LRUCache } from "lru-cache";
import { Phase, type Token } from "./suffix";
import { tagReader, type Reading, type Version } from "./tag";

const SCHEMES: Version["scheme"][] = ["counter", "date", "dotted"];

export function compareValues<T extends string | number>(a: T, b: T): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** As semver orders identifiers: numbers before words, and a list before one that goes on from it. */
function compareTokens(a: Token[], b: Token[]): number {
  for (let i = 0; i < Math.min(a.length, b.length); i++) {
    const order = compareValues(typeof a[i], typeof b[i]) || compareValues(a[i]!, b[i]!);
    if (order) return order;
  }
  return a.length - b.length;
}

/** The place of the first number that differs, or -1. A missing number is a zero. */
export function firstDifference(a: Version, b: Version): number {
  const longer = a.numbers.length > b.numbers.length ? a : b;
  return longer.numbers.findIndex((_, i) => (a.numbers[i] ?? 0) !== (b.numbers[i] ?? 0));
}

/** Zero for spellings, editions and builds of one release. */
export function compareReleases(a: Version, b: Version): number {
  if (a.scheme !== b.scheme) return SCHEMES.indexOf(a.scheme) - SCHEMES.indexOf(b.scheme);
  const place = firstDifference(a, b);
  if (place >= 0) return (a.numbers[place] ?? 0) - (b.numbers[place] ?? 0);
  return a.phase - b.phase || (a.phase === Phase.final ? 0 : compareTokens(a.suffix, b.suffix));
}

/** Within one release the plain tag comes last, so that it is the one named latest. */
export function compareVersions(a: Version, b: Version): number {
  return (
    compareReleases(a, b) ||
    Number(a.suffix.length === 0) - Number(b.suffix.length === 0) ||
    compareTokens(a.suffix, b.suffix) ||
    compareTokens(a.build, b.build)
  );
}

export function compareReadings(a: Reading, b: Reading): number {
  const order =
    a.version && b.version
      ? Number(a.stream === "") - Number(b.stream === "") ||
        compareValues(a.stream, b.stream) ||
        compareVersions(a.version, b.version)
      : Number(a.version !== null) - Number(b.version !== null);
  return order || compareValues(a.tag, b.tag);
}

// A sort compares each tag many times, and reading it is the costly part.
const recent = new LRUCache<string, Reading, () => Reading>({
  max: 20_000,
  memoMethod: (_key, _stale, { context: read }) => read(),
});

const readOnce = (projectName: string, tag: string) =>
  recent.memo(`${projectName.length} ${projectName}${tag}`, { context: () => tagReader(projectName)(tag) });

/**
 * For sorting: negative when `a` is the older version. Tags that are no versions come first, then
 * each stream with the main one last, by scheme, version and text.
 */
export function compareTags(projectName: string, a: string, b: string): number {
  return compareReadings(readOnce(projectName, a), readOnce(projectName, b));
}
