import { LRUCache } from "lru-cache";
import type { Bump, Entry, Labels } from "./history";
import { compareValues } from "./order";
import { numbersInRange } from "./range";
import { UNDATED } from "./release";
import type { Versioning } from "./versioning";

/** A registry's own rules for its versions. */
interface Scheme<Version> {
  /** Null for text that is no version. */
  parse(text: string): Version | null;
  compare(a: Version, b: Version): number;
  isPrerelease(version: Version): boolean;
  /** Major first. Bumps and ranges go by these. */
  numbers(version: Version): number[];
  /** Where one release is published in several builds. Each is measured against its own kind. */
  variant?(version: Version): string;
}

export const UNLABELLED: Labels = {
  stream: "",
  prerelease: false,
  rolling: false,
  backport: false,
  bump: null,
  previous: null,
};

function bumpBetween(from: number[], to: number[]): Bump {
  const differs = (place: number) => (from[place] ?? 0) !== (to[place] ?? 0);
  return differs(0) ? "major" : differs(1) ? "minor" : "patch";
}

function label<Version>(scheme: Scheme<Version>, entries: Entry[]) {
  const labels = new Map(entries.map(({ tag, flagged }) => [tag, { ...UNLABELLED, prerelease: flagged }]));
  const ascending = entries
    .flatMap((entry) => {
      const version = scheme.parse(entry.tag);
      return version === null
        ? []
        : { entry, version, variant: scheme.variant?.(version), own: labels.get(entry.tag)! };
    })
    .sort((a, b) => scheme.compare(a.version, b.version) || compareValues(a.entry.tag, b.entry.tag));

  let lastStable: (typeof ascending)[number] | undefined;
  const stables = new Map<string | undefined, typeof lastStable>();
  for (const release of ascending) {
    const { version, variant, own } = release;
    const stable = stables.get(variant) ?? lastStable;
    own.prerelease ||= scheme.isPrerelease(version);
    own.previous = stable?.entry.tag ?? null;
    own.bump = stable ? bumpBetween(scheme.numbers(stable.version), scheme.numbers(version)) : null;
    if (!own.prerelease) stables.set(variant, (lastStable = release));
  }

  let latest: string | null = null;
  const earliest = new Map<string | undefined, number>();
  for (const { entry, variant, own } of ascending.reverse()) {
    const earliestHigher = earliest.get(variant) ?? Infinity;
    const time = entry.at?.getTime() ?? UNDATED;
    own.backport = earliestHigher < time;
    if (own.prerelease || entry.withdrawn) continue;
    latest ??= entry.tag;
    earliest.set(variant, Math.min(earliestHigher, time));
  }
  return { labels, latest };
}

/** For a registry: one stream, and nothing guessed. */
export function schemeVersioning<Version>(scheme: Scheme<Version>): Versioning {
  // A sort compares each version many times, and parsing it is the costly part.
  const parsed = new LRUCache<string, { version: Version | null }>({
    max: 20_000,
    memoMethod: (text) => ({ version: scheme.parse(text) }),
  });
  return {
    label: (entries) => label(scheme, entries),
    compare(a, b) {
      const [first, second] = [parsed.memo(a).version, parsed.memo(b).version];
      const order =
        first !== null && second !== null
          ? scheme.compare(first, second)
          : Number(first !== null) - Number(second !== null);
      return order || compareValues(a, b);
    },
    inRange(tag, range) {
      const { version } = parsed.memo(tag);
      return version !== null && numbersInRange(scheme.numbers(version), range);
    },
  };
}
