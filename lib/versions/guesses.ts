import { groupBy } from "@/lib/utils/group-by";
import { earliest, flavourOf, type Release } from "./release";
import { Phase } from "./suffix";

/** A suffix that this many versions carry, with no plain tag beside it, is how the project names releases. */
const HABIT = 3;

const numbersOf = (release: Release) => release.version.numbers.join();

/**
 * `1.2.3-1` and `1.2.3-acme` are prereleases to semver and finished releases to many projects.
 * Marks as stable those that the rest of their stream shows to be so.
 */
export function settleGuesses(stream: Release[]): void {
  const guesses = stream.filter(({ version }) => version.guess);
  if (guesses.length === 0) return;
  const plain = groupBy(
    stream.filter(({ version }) => version.phase === Phase.final),
    numbersOf,
  );
  const plainSince = new Map([...plain].map(([numbers, releases]) => [numbers, earliest(releases)]));

  for (const [flavour, releases] of groupBy(guesses, ({ version }) => flavourOf(version))) {
    const habit = new Set(releases.map(numbersOf).filter((numbers) => !plain.has(numbers))).size >= HABIT;
    for (const release of releases) {
      const since = plainSince.get(numbersOf(release));
      const followsPlain = since !== undefined && since < release.time;
      const uncontradicted = plain.size === 0 || (flavour !== "" && since === release.time);
      if (followsPlain || habit || (uncontradicted && release.version.guess === "weak")) {
        release.version.phase = flavour === "" ? Phase.fix : Phase.final;
        release.prerelease = release.flagged;
      }
    }
  }
}
