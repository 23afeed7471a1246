// What both kinds of file are read into.
import { invalidField } from "@/lib/errors";
import { MOST_SUBSCRIPTIONS } from "@/lib/following/limits";
import type { ProjectName } from "@/lib/projects/look-up-project";
import type { Rule } from "@/lib/rules/schema";

/** Vercel passes no larger request to a function. */
export const MAX_FILE_BYTES = 4 * 2 ** 20;
export const MAX_DEPTH = 20;
export const TOO_DEEP = `Nest at most ${MAX_DEPTH} levels deep.`;

export interface Entry {
  /** As the file has it, and the project that this names, if any. */
  text: string;
  project: ProjectName | null;
  rule: Rule;
  paused?: boolean;
  /** The label of its destination. */
  to?: string;
  line?: number;
}

export const brokenFile = (message: string, line?: number) =>
  invalidField("file", line ? `Line ${line}: ${message}` : message);

export function checkCount(count: number) {
  if (count > MOST_SUBSCRIPTIONS)
    throw brokenFile(`A file may list at most ${MOST_SUBSCRIPTIONS.toLocaleString("en")} projects.`);
}
