// Ranges as Python, Poetry, Cargo, RubyGems, Maven and the SBOMs that quote them write them.
import { sourceOf } from "@/lib/sources";
import { MANIFEST_LIMITS, type Dependency } from "../manifest";

const CLAUSE = /([<>=!~^[(]*)\s*(v?\d[\w.!+*-]*)/g;
const FROM = /^(?:={0,3}|>=|~[=>]?|\^|\[)$/;
const WILDCARD = /\.[*x].*/;
const PINNED = /^(?:={1,3}\s*)?(v?\d[\w.!+-]*)$/;
const THREE_NUMBERS = ["crates", "npm"];

const withoutZeros = (version: string) => version.replace(WILDCARD, "").replace(/(?:\.0)+$/, "");

function lowestIn(source: string, range: string) {
  const { compare } = sourceOf({ source }).versioning("");
  const inFull = (version: string) =>
    THREE_NUMBERS.includes(source) && /^\d+(?:\.\d+)?$/.test(version)
      ? `${version}.0.0`.split(".", 3).join(".")
      : version;

  const floors = range.split(/\|+/).map((alternative) => {
    // In Maven's `[1,2)` and npm's `1 - 2` the upper bound has no sign of its own.
    const lower = alternative.replace(/^\s*([[(][^,]*),.*| - .*/, "$1");
    const clauses = [...lower.matchAll(CLAUSE)].map(([, sign = "", version = ""]) => ({ sign, version }));
    const floor = clauses
      .filter(({ sign }) => FROM.test(sign))
      .map(({ version }) => inFull(version.replace(WILDCARD, "")))
      .sort(compare)
      .at(-1);
    const rulesOut = ({ sign, version }: (typeof clauses)[number]) =>
      (sign === "!=" && withoutZeros(version) === withoutZeros(floor!)) ||
      (sign === ">" && compare(inFull(version), floor!) >= 0);
    return floor && !clauses.some(rulesOut) ? floor : null;
  });
  return floors.every((floor) => floor !== null) ? floors.sort(compare)[0]! : null;
}

type Bounds = Pick<Dependency, "version" | "range">;

/** For text that is a range even when it is one bare version. */
export function boundsOfRange(source: string, range: string): Bounds {
  if (!range) return { version: null };
  // Digits in a URL are no version, and may be a password.
  const isOther = range.length > MANIFEST_LIMITS.characters || range.includes(":");
  return { version: isOther ? null : lowestIn(source, range), range };
}

/** For text in which one version, bare or after equals signs, is a pin. */
export function boundsOf(source: string, text: string): Bounds {
  const pinned = PINNED.exec(text)?.[1];
  return pinned && !WILDCARD.test(pinned) ? { version: pinned } : boundsOfRange(source, text);
}
