import { LRUCache } from "lru-cache";
import { RE2JS } from "re2js";
import { messageOf } from "@/lib/errors";

// RE2 takes time in step with the tag times the program, and counted repeats make a short pattern a long program.
const MAX_PROGRAM_SIZE = 500;
const TOO_LONG = "Use fewer or smaller repeats.";
/** To ignore case, the compiler visits each character of a range. */
const MOST_WIDE_RANGES = 4;
const WIDE_RANGE = /-(?:\P{ASCII}|\\x\{)/gu;
/** A counted repeat, or an escape to pass over. */
const REPEAT = /(\)|\\E)?\{(\d+),?(\d*)\}|\\x\{|\\./g;

const compiled = new LRUCache<string, RE2JS>({
  max: 500,
  // An instruction for a class such as \pL can hold 10 KB.
  maxSize: 20 * MAX_PROGRAM_SIZE,
  sizeCalculation: (pattern) => pattern.programSize(),
  memoMethod: (pattern) => RE2JS.compile(pattern, RE2JS.CASE_INSENSITIVE),
});

/** A high guess at the length with the repeats written out, as if each repeated group held all the rest. */
function writtenOut(pattern: string) {
  let [length, times] = [pattern.length, 1];
  for (const [, afterGroup, least = 0, most = 0] of pattern.matchAll(REPEAT)) {
    const count = Math.max(Number(least), Number(most));
    if (afterGroup) times *= count || 1;
    else length += count;
  }
  return length * times;
}

/** Anyone may send a pattern, so one that would be slow to compile is refused from its text. */
export function patternProblem(pattern: string) {
  if (writtenOut(pattern) > 10 * MAX_PROGRAM_SIZE) return TOO_LONG;
  if ([...pattern.matchAll(WIDE_RANGE)].length > MOST_WIDE_RANGES)
    return `Use at most ${MOST_WIDE_RANGES} ranges beyond ASCII, or a class such as \\p{Han}.`;
  try {
    return compiled.memo(pattern).programSize() > MAX_PROGRAM_SIZE ? TOO_LONG : null;
  } catch (error) {
    const cause = messageOf(error).replace("error parsing regexp: ", "").replace("(?i)", "");
    return `Use a regular expression such as ^v2\\. or -lts$ (${cause}).`;
  }
}

export const matches = (pattern: string, tag: string) => compiled.memo(pattern).matcher(tag).find();
