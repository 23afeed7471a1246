import { groupBy } from "@/lib/utils/group-by";
import type { Release } from "./release";
import { Phase } from "./suffix";
import { FINALS } from "./words";

/** Projects that release `v255` and then `v255.1` count high; an alias such as `v4` is low. */
const HIGHEST_ALIAS = 9;

function canBeAlias({ version }: Release): boolean {
  const saysFinal = FINALS.has(String(version.suffix[0]));
  return version.scheme === "dotted" && version.phase === Phase.final && !version.build.length && !saysFinal;
}

/** Whether `longer`, which starts with the numbers of `short`, shows that `short` only points at it. */
function pointsAt(short: Release, longer: Release): boolean {
  const { numbers } = short.version;
  const more = longer.version.numbers.slice(numbers.length);
  // A project that releases 1.2 has no 1.2.0, and tags 1.2 before 1.2.1.
  if (more.every((number) => number === 0) || longer.time < short.time) return true;
  return numbers.length === 1 && (more.length > 1 || numbers[0]! <= HIGHEST_ALIAS);
}

/** Marks `v4` and `v4.1` as rolling beside `v4.1.0`. The stream is in ascending order. */
export function markAliases(stream: Release[]): void {
  const candidates = stream.filter((release) => !release.rolling && canBeAlias(release));
  for (const length of [1, 2]) {
    const shorts = candidates.filter(({ version }) => version.numbers.length === length);
    if (shorts.length === 0) continue;
    const lineOf = ({ version }: Release) => [...version.numbers.slice(0, length), ...version.suffix].join();
    const lines = groupBy(
      candidates.filter(({ version }) => version.numbers.length > length),
      lineOf,
    );
    for (const edition of groupBy(shorts, ({ version }) => version.suffix.join()).values()) {
      let aliasesInARow = 0;
      for (const short of edition) {
        const shown = lines.get(lineOf(short))?.some((longer) => pointsAt(short, longer)) ?? false;
        // `v5` may be pushed a moment before `v5.0.0`. Two-part versions are often real, so they need more proof.
        short.rolling = shown || aliasesInARow >= length;
        aliasesInARow = shown ? aliasesInARow + 1 : 0;
      }
    }
  }
}
