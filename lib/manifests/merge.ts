import {
  MANIFEST_LIMITS,
  shown,
  tooLarge,
  type Contents,
  type Dependency,
  type ManifestFile,
  type Skipped,
} from "./manifest";

type Reading = Contents & { file: ManifestFile };

const { characters, dependencies: most } = MANIFEST_LIMITS;

const isWord = (text: string) => text.length <= characters && /^[^\s\p{C}]+$/u.test(text);

/** For each manifest, the names that its lockfiles have dealt with. */
function lockedNames(readings: Reading[]) {
  const locked = new Map<ManifestFile, Set<string>[]>();
  for (const { covers = [], dependencies, skipped } of readings) {
    if (covers.length === 0) continue;
    const names = new Set([...dependencies, ...skipped].map(({ name }) => name));
    for (const file of covers) {
      if (!locked.has(file)) locked.set(file, []);
      locked.get(file)!.push(names);
    }
  }
  return (file: ManifestFile, name: string) => locked.get(file)?.some((names) => names.has(name));
}

/** One row for each source, name and version, in the order in which they were met. */
export function merge(readings: Reading[]) {
  const isLocked = lockedNames(readings);
  const rows = new Map<string, Dependency & { files: string[] }>();
  const skipped = new Map<string, Skipped>();

  function skip({ name, reason }: Skipped) {
    const row = { name: shown(name), reason: shown(reason) };
    skipped.set(`${row.name}\n${row.reason}`, row);
  }

  function add({ source, name, version, range, direct }: Dependency, path: string) {
    if (!isWord(name)) return skip({ name, reason: "This is not a package's name." });
    if (version !== null && !isWord(version)) return skip({ name, reason: "Its version cannot be read." });
    const key = `${source} ${name} ${version ?? ""}`;
    const row = rows.get(key);
    if (!row) {
      rows.set(key, { source, name, version, ...(range && { range: shown(range) }), direct, files: [path] });
      return;
    }
    row.direct ||= direct;
    if (!range) delete row.range;
    if (!row.files.includes(path)) row.files.push(path);
  }

  for (const { file, ...contents } of readings) {
    for (const dependency of contents.dependencies)
      if (!isLocked(file, dependency.name)) add(dependency, file.path);
    for (const row of contents.skipped) if (!isLocked(file, row.name)) skip(row);
    if (rows.size > most || skipped.size > most)
      throw tooLarge(file, `An upload may list at most ${most.toLocaleString("en")} dependencies.`);
  }
  return { dependencies: [...rows.values()], skipped: [...skipped.values()] };
}
