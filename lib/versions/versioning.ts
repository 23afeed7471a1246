import { labelHistory, type Entry, type Labels } from "./history";
import { compareTags } from "./order";
import { inRange } from "./range";

/** How one project's versions are understood. */
export interface Versioning {
  /** Labels every entry, and names the latest. Entries come in any order. */
  label(entries: Entry[]): { labels: Map<string, Labels>; latest: string | null };
  /** For sorting: negative when `a` is the older version. */
  compare(a: string, b: string): number;
  inRange(tag: string, range: string): boolean;
}

/** For a repository, whose tags follow no rule but its own habits. */
export const tagVersioning = (projectName: string): Versioning => ({
  label: (entries) => labelHistory(projectName, entries),
  compare: (a, b) => compareTags(projectName, a, b),
  inRange: (tag, range) => inRange(projectName, tag, range),
});
