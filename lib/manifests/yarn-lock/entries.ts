import { groupBy } from "@/lib/versions";
import { fromLock, splitAt, type Wanted } from "../common/npm";
import { contentsOf } from "../common/rows";

/** Both of Yarn's formats list each package under the patterns, `name@range`, that led to it. */
export interface Entry {
  patterns: string[];
  package: Wanted;
  needs: string[];
}

/** `asked` are the patterns of the project's own manifests. */
export function readEntries(entries: Entry[], asked: string[]) {
  const needed = new Set([...entries.flatMap(({ needs }) => needs), ...asked]);
  const patterns = entries.flatMap(({ patterns }) => patterns);
  const listed = new Set(patterns);
  const byName = groupBy(patterns, (pattern) => splitAt(pattern)[0]);

  // A resolution or a catalog puts another pattern in place of the one asked for, and nothing needs that one.
  const replaced = new Set(
    asked.filter((pattern) => !listed.has(pattern)).map((pattern) => splitAt(pattern)[0]),
  );
  const replacements = [...replaced].flatMap((name) => {
    const all = byName.get(name) ?? [];
    const spare = all.filter((pattern) => !needed.has(pattern));
    return spare.length > 0 ? spare : all;
  });

  const direct = new Set([...asked, ...replacements]);
  const isDirect = ({ patterns }: Entry) => patterns.some((pattern) => direct.has(pattern));
  return contentsOf(entries.map((entry) => fromLock(entry.package, isDirect(entry))));
}
