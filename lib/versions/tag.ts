import { isDate, locate, type Found } from "./locate";
import { readPrefix, type Prefix } from "./prefix";
import { Phase, phaseOf, tokensOf, withoutCommits, type Token } from "./suffix";
import { BOOKMARKS, CHANNELS, MOVING, TRIALS, UNSTABLE, wordsOf } from "./words";

export interface Version {
  scheme: "counter" | "date" | "dotted";
  numbers: number[];
  /** Whether the numbers tell the time of the release instead of its size. */
  calendar: boolean;
  phase: Phase;
  /** What follows the numbers, up to a "+". */
  suffix: Token[];
  /** What follows a "+". */
  build: Token[];
  /** Set when only semver's hyphen says "prerelease"; the project's habits may overrule it. */
  guess?: "weak" | "strong";
}

/** What a tag says by its name alone. */
export interface Reading {
  tag: string;
  stream: string;
  version: Version | null;
  prerelease: boolean;
  rolling: boolean;
}

const MAX_LENGTH = 255;
const SEMVER = /^\d+\.\d+\.\d+$/;
const YEAR_LED = /^(?:19[89]\d|20\d\d)(?!\d)|^[1-3]\d\.0[1-9](?!\d)/;
const RELEASE_LINE = /^[._-](?:x|latest)(?![a-z\d])/i;
const BOOKMARK_PHRASE = /^(?:(?:before|after|root.of)[-_][^@/]*|(?:test|tmp|temp)[-_]?v?)$/i;

function toVersion(prefix: Prefix, { digits, after }: Found): Version {
  const [suffix = "", ...build] = after.split("+");
  const date = isDate(digits);
  const parts = date ? digits.replaceAll("-", "").match(/^\d{4}|\d\d/g)! : digits.split(/\D/);
  const scheme = date ? "date" : prefix.counter && parts.length === 1 ? "counter" : "dotted";
  const unstable = prefix.channel || wordsOf(build.join()).some((word) => UNSTABLE.has(word));
  const phase = unstable ? Phase.pre : phaseOf(suffix);
  const version: Version = {
    scheme,
    numbers: parts.map(Number),
    calendar: date || (scheme === "dotted" && YEAR_LED.test(digits)),
    phase: phase ?? (/^[-_.t]?\d/i.test(suffix) ? Phase.fix : Phase.final),
    suffix: [...tokensOf(prefix.channel ?? ""), ...tokensOf(suffix)],
    build: tokensOf(build.join("+")),
  };
  if (phase !== null || version.calendar || !SEMVER.test(digits) || !suffix.startsWith("-")) return version;
  if (digits === "0.0.0") return { ...version, phase: Phase.pre };
  // Tools write `-0`, `-name.1` and hashes for prereleases; packagers write `-1` and `-name`.
  const byTool = /^-0$|^-[a-z-]+\.\d+$/i.test(suffix) || withoutCommits(suffix) !== suffix;
  return { ...version, phase: Phase.pre, guess: byTool ? "strong" : "weak" };
}

/** A lone number is a version in `v12` and `jdk-21+35`, but not in `issue-12`, `sha256` or `12-new-login`. */
function isVersion(prefix: Prefix, { sure, before, after }: Found): boolean {
  if (BOOKMARK_PHRASE.test(before)) return false;
  if (sure || /(?<![a-z])v$/i.test(before) || RELEASE_LINE.test(after)) return true;
  if (prefix.stream && (/^[a-z]+$/i.test(before) || BOOKMARKS.has(wordsOf(before)[0] ?? ""))) return false;
  const suffix = after.split("+")[0]!;
  const words = wordsOf(suffix);
  const isKnown = (word: string) => word.length === 1 || phaseOf(`-${word}`) !== null;
  return words.length === 0 || (phaseOf(suffix) !== null && words.every(isKnown));
}

function readWords(projectName: string, tag: string, text: string): Reading {
  const words = wordsOf(withoutCommits(text));
  const isMoving = (word = "") => MOVING.has(word);
  const numbered = /(?<![a-z\d])\d|\d{4}/i.test(text) || withoutCommits(text) !== text;
  const rolling = !numbered && words.length <= 3 && (isMoving(words[0]) || isMoving(words.at(-1)));
  const folder = rolling ? (/^.+[@/]/.exec(text)?.[0] ?? "") : "";
  const prerelease = words.some((word) => CHANNELS.has(word) || TRIALS.has(word)) || text === "next";
  return { tag, stream: readPrefix(projectName, folder).stream, version: null, prerelease, rolling };
}

/** Makes a reader for one project's tags. It reads each prefix once, since thousands of tags share a few. */
export function tagReader(projectName: string): (tag: string) => Reading {
  const prefixes = new Map<string, Prefix>();
  return (tag) => {
    const text = tag.slice(0, MAX_LENGTH);
    const found = locate(text);
    if (!found) return readWords(projectName, tag, text);

    const prefix = prefixes.get(found.before) ?? readPrefix(projectName, found.before);
    prefixes.set(found.before, prefix);
    if (!isVersion(prefix, found)) return readWords(projectName, tag, text);

    const version = toVersion(prefix, found);
    const rolling = RELEASE_LINE.test(found.after) && !/\d{4}/.test(found.after);
    return { tag, stream: prefix.stream, version, prerelease: version.phase < Phase.final, rolling };
  };
}
