import { EDITIONS, FIXES, PRERELEASE, PRERELEASE_LETTERS } from "./words";

/** Where a tag stands among those with the same numbers, from first to last. */
export const Phase = { dev: 0, pre: 1, final: 2, fix: 3 } as const;
export type Phase = (typeof Phase)[keyof typeof Phase];
export type Token = string | number;

const COMMIT = /(?<![a-z\d])g?(?=\d*[a-f])(?=[a-f]*\d)[a-f\d]{7,40}(?![a-z\d])/gi;
const LETTER_RELEASE = /^z?[a-z]$/i;

export function withoutCommits(text: string): string {
  return text.replace(COMMIT, "");
}

/** Leaves out hashes, which would fall apart into marks such as "b2". `1.0a20240101` has none. */
export function tokensOf(suffix: string): Token[] {
  const text = /^[a-z]/i.test(suffix) ? suffix : withoutCommits(suffix);
  const runs = text.toLowerCase().match(/[a-z]+|\d+/g) ?? [];
  return runs.map((run) => (run < "a" ? Number(run) : run));
}

function isPrereleaseWord(word: string): boolean {
  return PRERELEASE.has(word) || (word.startsWith("pre") && !EDITIONS.has(word));
}

/** What the text after a version's numbers says, or null when its words are none that we know. */
export function phaseOf(suffix: string): Phase | null {
  if (suffix === "") return Phase.final;
  if (LETTER_RELEASE.test(suffix)) return Phase.fix;

  const tokens = tokensOf(suffix);
  const words = tokens.filter((token) => typeof token === "string");
  const lead = String(tokens[0]);
  // PEP 440 puts `1.0.dev1` before `1.0a1`, while semver sorts `-dev` by its spelling.
  if (lead === "dev" && !suffix.startsWith("-")) return Phase.dev;
  if (PRERELEASE_LETTERS.has(lead) || words.some(isPrereleaseWord)) return Phase.pre;
  if (FIXES.has(lead)) return Phase.fix;
  return words.some((word) => EDITIONS.has(word)) ? Phase.final : null;
}
