import { parseJson } from "../common/json";
import { allows, declared, INSTALLED, readSpec, splitAt, workspaceGlobs, type Wanted } from "../common/npm";
import { WHY } from "../common/rows";
import { folderOf, manifestsOf } from "../common/paths";
import { entriesOf, textOf } from "../common/values";
import type { ManifestFile } from "../manifest";
import { readEntries, type Entry } from "./entries";
import { parseClassic, type Block } from "./parse-classic";

/** The name and origin stand only in the patterns, where one that is an alias or a URL has the say. */
function identify({ patterns, version = "", resolved = "" }: Block): Wanted {
  const wanted = patterns.map((pattern) => readSpec(...splitAt(pattern)));
  const alias = wanted[patterns.findIndex((pattern) => pattern.includes("@npm:"))];
  const { name } = alias ?? wanted[0]!;
  const origin = readSpec(name, resolved);
  const elsewhere = wanted.find((each) => "reason" in each);
  // A tarball's host may be a mirror, and a bare file name is one in Yarn's offline mirror.
  const isRegistry = !("reason" in origin) || origin.reason === WHY.url || !resolved.includes(":");
  return elsewhere ?? (isRegistry ? readSpec(name, version) : origin);
}

/** A pattern that no package needs came from a manifest. It is a resolution if it overrules another. */
function unneeded(entries: (Entry & Block)[]) {
  const needed = new Set(entries.flatMap(({ needs }) => needs));
  return entries.flatMap(({ patterns, version = "" }) => {
    const spare = patterns.filter((pattern) => !needed.has(pattern));
    const isOverruled = (pattern: string) => {
      const wanted = readSpec(...splitAt(pattern));
      return needed.has(pattern) && "range" in wanted && !allows(wanted.range, version);
    };
    return spare.length > 0 && patterns.some(isOverruled) ? [] : spare;
  });
}

const patternsOf = (manifest: ManifestFile) =>
  [...declared(parseJson(manifest), INSTALLED)].map(([name, spec]) => `${name}@${spec}`);

/** A resolution's key is a path of names, such as `a/@b/c`. */
const resolutionsOf = (manifest: ManifestFile) =>
  entriesOf(parseJson(manifest).resolutions).map(([path, spec]) => {
    const parts = path.split("/");
    return `${parts.slice(parts.at(-2)?.startsWith("@") ? -2 : -1).join("/")}@${textOf(spec)}`;
  });

export function readClassic(file: ManifestFile, upload: ManifestFile[]) {
  const entries = parseClassic(file).map((block) => ({ ...block, package: identify(block) }));
  const listed = new Set(entries.flatMap(({ patterns }) => patterns));
  const names = new Set([...listed].map((pattern) => splitAt(pattern)[0]));

  const manifests = manifestsOf(file, upload, "package-json");
  const isBeside = (manifest: ManifestFile) => folderOf(manifest) === folderOf(file);
  const beside = manifests.filter(isBeside);
  const mayHaveWorkspaces =
    beside.length === 0 || beside.some((manifest) => workspaceGlobs(parseJson(manifest)).length > 0);
  // The lockfile does not name its workspaces, but it has their very patterns.
  const isWorkspace = (manifest: ManifestFile) =>
    mayHaveWorkspaces &&
    patternsOf(manifest).every((pattern) => listed.has(pattern) || !names.has(splitAt(pattern)[0]));
  const covers = manifests.filter((manifest) => isBeside(manifest) || isWorkspace(manifest));

  const resolutions = new Set(beside.flatMap(resolutionsOf));
  const guessed = mayHaveWorkspaces ? unneeded(entries).filter((pattern) => !resolutions.has(pattern)) : [];
  const rows = readEntries(file, entries, [...covers.flatMap(patternsOf), ...guessed]);
  return { rows, covers, lacks: beside.length > 0 ? undefined : "package.json" };
}
