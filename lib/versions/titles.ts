import type { Entry } from "./history";
import { lineVersioning, type LineVersion } from "./lines";
import { compareValues } from "./order";
import type { Versioning } from "./versioning";

const NAME = /(?:(?:release|version) )?(?:(\S{1,60}?)[ @/-])??(?:(?:release|version) )?/.source;
const NUMBERS = /(v?)(\d{1,9}(?:\.\d{1,9}){1,3})/.source;
const MARK = /(?:[ .-]?((?:alpha|beta|rc|pre|preview|dev|canary|next)[ .-]?[\d.]*))?/.source;
const PLAIN_VERSION = new RegExp(`^${NAME}${NUMBERS}${MARK}( released| is out)?$`);

/** `v1.2.3` and `Widget 1.2 released` are versions. `Web 2.0` and `Why we left 1.2.3` are not. */
function readTitle(title: string): LineVersion | null {
  const [, line = "", v, digits, pre = "", said] = PLAIN_VERSION.exec(title.toLowerCase()) ?? [];
  const numbers = digits?.split(".").map(Number);
  return numbers && (!line || v || said || numbers.length > 2) ? { line, numbers, pre, build: 0 } : null;
}

const { labelLines, compare, inRange } = lineVersioning(readTitle);

function label(entries: Entry[]) {
  const { labels } = labelLines(entries);
  const [newest] = entries
    .filter(({ tag }) => !labels.get(tag)!.prerelease && !labels.get(tag)!.backport)
    .sort((a, b) => compareValues(Number(b.at), Number(a.at)) || compare(b.tag, a.tag));
  return { labels, latest: newest?.tag ?? null };
}

/** For a feed. An entry has no labels at all unless its title is plainly a version. */
export const titleVersioning: Versioning = { label, compare, inRange };
