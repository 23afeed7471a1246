import { upstreamText } from "../upstream-text";

const LONGEST = 200;
const storable = upstreamText(LONGEST);
/** A placeholder, a link, a file's name or the licence's whole text names no licence. */
const NO_NAME =
  /^(?:unknown|none|n\/a|(?:\.\/)?(?:licen[cs]e|copying)(?:\.\w+)?)?$|^https?:|^copyright\b|\n|\$\{/i;

/**
 * What a publisher gave as a version's licences, as one text, or undefined where that names none.
 * A list does not say whether one of them holds or all do, so it is joined by neither OR nor AND.
 */
export function licenceOf(given: unknown) {
  const names = (Array.isArray(given) ? given : [given])
    .map((name) => (typeof name === "string" ? name.trim() : ""))
    .filter((name) => !NO_NAME.test(name));
  const text = [...new Set(names)].join("; ");
  return text && text.length <= LONGEST ? storable.parse(text) : undefined;
}
