import { LRUCache } from "lru-cache";
import { RE2JS } from "re2js";
import { messageOf } from "@/lib/errors";

// RE2 takes time in step with the tag times the program, and counted repeats make a short pattern a long program.
const MAX_PROGRAM_SIZE = 500;

const compiled = new LRUCache<string, RE2JS>({
  max: 500,
  memoMethod: (pattern) => RE2JS.compile(pattern, RE2JS.CASE_INSENSITIVE),
});

export function patternProblem(pattern: string) {
  try {
    return compiled.memo(pattern).programSize() > MAX_PROGRAM_SIZE ? "Use fewer or smaller repeats." : null;
  } catch (error) {
    const cause = messageOf(error).replace("error parsing regexp: ", "").replace("(?i)", "");
    return `Use a regular expression such as ^v2\\. or -lts$ (${cause}).`;
  }
}

export const matches = (pattern: string, tag: string) => compiled.memo(pattern).matcher(tag).find();
