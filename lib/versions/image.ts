import { groupBy } from "@/lib/utils/group-by";
import type { Entry } from "./history";
import { isCalendar, lineVersioning, type LineVersion } from "./lines";
import { UNLABELLED } from "./scheme";
import { withoutCommits } from "./suffix";
import type { Versioning } from "./versioning";
import { BOOKMARKS, CHANNELS, MOVING } from "./words";

const word = (pattern: string) => new RegExp(`(?:^|[-_.])(?:${pattern})(?:$|[-_.])`, "i");
// In `37.386.0` the 386 is part of the version.
const ARCHITECTURE = word(
  "amd64|x86[-_]64|i386|(?<!\\d\\.)386(?!\\.\\d)|aarch64|arm(?:32|64|hf|el)?(?:v\\d)?|ppc64le|s390x|riscv64|mips64le",
);
const SIGNATURE = /^sha\d+-[\da-f]{32}|\.(?:sig|att|sbom)$/i;
/** A hash may happen to be all digits, or all letters. */
const HASH = /^(?:sha|git|commit)-[\da-f]{6,}$|^(?!(?:19|20)\d\d[01]\d[0-3]\d(?:\d\d){0,3}$)[\da-f]{7,}$/i;

const VERSION = /^(?:([a-z][a-z\d._-]*?)[-_.])??v?(\d{4}-\d\d-\d\d|\d+(?:\.\d+)*)(?!\d)(.*)$/;
const PRERELEASE = new RegExp(`^(?:(?:${[...CHANNELS].join("|")}|pre|ea)\\.?\\d*(?:\\.\\d+)*|[abm]\\d+)$`);
const BUILD = /^(?:r|ls|b|build\.?)(\d+)$/;
const FILLER = /^(?:version|release)$/;

const wordsIn = (text: string) =>
  text
    .split(/[-_]/)
    .map((part) => part.replace(/^\./, ""))
    .filter(Boolean);

function readVersion(tag: string): LineVersion | null {
  // The numbers in `alpine3.20` are its base's.
  const [, prefix = "", digits, suffix = ""] =
    /^[a-z]+\d+\.\d+$/.test(tag) && !/^v\d/.test(tag) ? [] : (VERSION.exec(tag.toLowerCase()) ?? []);
  if (!digits || /^\.x\b/.test(suffix)) return null;
  const after = withoutCommits(suffix);
  const version = {
    numbers: digits.split(/\D/).map(Number),
    pre: after === suffix ? "" : "commit",
    build: 0,
  };
  const variant: string[] = [];
  for (const part of [...wordsIn(prefix), ...wordsIn(after)]) {
    // A number after a word is that word's, as in `debian-12`.
    const counter =
      /^\d+$/.test(part) && (variant.length === 0 || part.length > 4) ? part : BUILD.exec(part)?.[1];
    if (PRERELEASE.test(part)) version.pre += part;
    else if (counter) version.build = Number(counter);
    else if (!FILLER.test(part)) variant.push(part);
  }
  return { ...version, line: variant.join("-") };
}

/** Hashes, signatures, single architectures and the builds of branches are neither versions nor worth keeping. */
export function isImageNoise(tag: string) {
  if (SIGNATURE.test(tag) || HASH.test(tag) || ARCHITECTURE.test(tag)) return true;
  if (BOOKMARKS.has(/^([a-z]+)-?\d+(?:-|$)/.exec(tag)?.[1] ?? "")) return true;
  return withoutCommits(tag) !== tag && !/\d\.\d/.test(tag);
}

/** `alpine` for `1.27-alpine`, `stable-alpine` and `alpine`; "" for `1.27` and `latest`. */
export const variantOf = (tag: string) =>
  readVersion(tag)?.line ??
  wordsIn(tag.toLowerCase())
    .filter((part) => !MOVING.has(part) && !/^v?[\d.]+x$/.test(part))
    .join("-");

/** Words, and `1` and `1.27` beside `1.27.3`. Alone, `24.04` is a version. */
export function rollingImageTags(tags: string[]) {
  const versions = new Map(tags.map((tag) => [tag, readVersion(tag)]));
  const numbered = [...versions.values()].flatMap((version) => (version ? [version.numbers] : []));
  const aliases = new Set(
    numbered.flatMap((numbers) => numbers.map((_, length) => numbers.slice(0, length).join())),
  );
  // A new line's `1.28` may be pushed a moment before its `1.28.0`, so the highest goes by the one before it.
  for (const [length, alike] of groupBy(numbered, (numbers) => numbers.length)) {
    if (length > 2) continue;
    const descending = alike
      .filter((numbers) => !isCalendar({ numbers }))
      .sort((a, b) => b[0]! - a[0]! || (b[1] ?? 0) - (a[1] ?? 0));
    const [top, below] = new Set(descending.map(String));
    if (below && aliases.has(below)) aliases.add(top!);
  }
  const isRolling = (version?: LineVersion | null) =>
    !version || (aliases.has(version.numbers.join()) && !/\d/.test(version.pre));
  return new Set(tags.filter((tag) => isRolling(versions.get(tag))));
}

const { labelLines, ...order } = lineVersioning(readVersion);

function label(entries: Entry[]) {
  const rolling = rollingImageTags(entries.map(({ tag }) => tag));
  const { labels, tops } = labelLines(entries.filter(({ tag }) => !rolling.has(tag)));
  for (const { tag } of entries) {
    const own = labels.get(tag) ?? UNLABELLED;
    labels.set(tag, { ...own, stream: variantOf(tag), rolling: rolling.has(tag) });
  }
  const main = tops.filter(({ version }) => version.line === "");
  return {
    labels,
    latest: (main.find(({ version }) => !isCalendar(version)) ?? main[0] ?? tops[0])?.tag ?? null,
  };
}

/** For an image, each of whose variants is a stream. */
export const imageVersioning: Versioning = { ...order, label };
