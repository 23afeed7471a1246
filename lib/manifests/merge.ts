import { sourceOf } from "@/lib/sources";
import {
  MANIFEST_LIMITS,
  shown,
  tooLarge,
  type Contents,
  type Dependency,
  type ManifestFile,
  type Skipped,
} from "./manifest";

type FileContents = Contents & { file: ManifestFile };

const { characters, dependencies: most } = MANIFEST_LIMITS;

const isWord = (text: string) => text.length <= characters && /^[^\s\p{C}]+$/u.test(text);

/** For each manifest, the names that its lockfiles have dealt with. */
function lockedNames(files: FileContents[]) {
  const locked = new Map<ManifestFile, Set<string>[]>();
  for (const { covers = [], rows } of files) {
    if (covers.length === 0) continue;
    const names = new Set(rows.map(({ name }) => name));
    for (const file of covers) {
      if (!locked.has(file)) locked.set(file, []);
      locked.get(file)!.push(names);
    }
  }
  return (file: ManifestFile, name: string) => locked.get(file)?.some((names) => names.has(name));
}

/** One row for each package and version, however its name is spelt, in the order in which they were met. */
export function merge(files: FileContents[]) {
  const isLocked = lockedNames(files);
  const rows = new Map<string, Dependency & { key: string }>();
  const skipped = new Map<string, Skipped>();

  function skip({ name, reason }: Skipped) {
    const row = { name: shown(name), reason: shown(reason) };
    skipped.set(`${row.name}\n${row.reason}`, row);
  }

  function add({ source, name, version, range, direct }: Dependency) {
    const { parseName, keyOf } = sourceOf({ source });
    if (name.length > characters || parseName(`${source}:${name}`) !== name)
      return skip({ name, reason: "No public package can have this name." });
    if (version !== null && !isWord(version)) return skip({ name, reason: "Its version cannot be read." });
    const key = keyOf(name);
    const identity = `${source} ${key} ${version ?? ""}`;
    const row = rows.get(identity);
    if (!row) {
      rows.set(identity, { source, key, name, version, ...(range && { range: shown(range) }), direct });
      return;
    }
    row.direct ||= direct;
    if (!range) delete row.range;
  }

  for (const { file, rows: read } of files) {
    for (const row of read) {
      if (isLocked(file, row.name)) continue;
      if ("reason" in row) skip(row);
      else add(row);
    }
    if (rows.size > most || skipped.size > most)
      throw tooLarge(file, `An upload may list at most ${most.toLocaleString("en")} dependencies.`);
  }
  return { dependencies: [...rows.values()], skipped: [...skipped.values()] };
}
