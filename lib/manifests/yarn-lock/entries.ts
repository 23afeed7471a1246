import { groupBy } from "@/lib/utils/group-by";
import { splitAt, type Wanted } from "../common/npm";
import { lockedRows } from "../common/npm-lock";
import { cutShort, type ManifestFile } from "../manifest";

/** Both of Yarn's formats list each package under the patterns, `name@range`, that led to it. */
export interface Entry {
  patterns: string[];
  package: Wanted;
  needs: string[];
  /** Its download address. */
  resolved?: string;
}

/** Entries are sorted, so a cut loses the last names. One may well be missing: Yarn classic lists no workspace. */
function checkWhole(file: ManifestFile, needed: string[], listed: string[]) {
  const last = listed.reduce((last, pattern) => (pattern > last ? pattern : last), "");
  const lost = needed.filter((pattern) => pattern > last).map((pattern) => splitAt(pattern)[0]);
  if (new Set(lost).size > 1) throw cutShort(file, lost[0]!);
}

/** `asked` are the patterns of the project's own manifests. */
export function readEntries(file: ManifestFile, entries: Entry[], asked: string[]) {
  const needs = entries.flatMap(({ needs }) => needs);
  const patterns = entries.flatMap(({ patterns }) => patterns);
  checkWhole(file, needs, patterns);
  const needed = new Set([...needs, ...asked]);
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
  return lockedRows(
    entries.map((entry) => ({ package: entry.package, direct: isDirect(entry), url: entry.resolved ?? "" })),
  );
}
