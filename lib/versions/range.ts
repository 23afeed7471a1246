import satisfies from "semver/functions/satisfies.js";
import validRange from "semver/ranges/valid.js";
import { tagReader } from "./tag";

const MAX_LENGTH = 200;

/** Calendar versions pad their months, as in `24.04`, which semver refuses. */
const unpadded = (range: string) => range.replace(/(?<!\d)0+(?=\d)/g, "");

export function isValidRange(range: string): boolean {
  // To semver an empty range or alternative means "anything", which nobody who types one intends.
  const complete = range.split("||").every((alternative) => alternative.trim() !== "");
  return complete && range.length <= MAX_LENGTH && validRange(unpadded(range)) !== null;
}

/** Goes by the first three numbers alone, so `v18.3.0-rc.1` is in `18.x` and `v19.0.0-rc.1` is not. */
export function numbersInRange([major, minor = 0, patch = 0]: number[], range: string): boolean {
  return isValidRange(range) && satisfies(`${major}.${minor}.${patch}`, unpadded(range));
}

export function inRange(projectName: string, tag: string, range: string): boolean {
  const { version } = tagReader(projectName)(tag);
  return version !== null && numbersInRange(version.numbers, range);
}
