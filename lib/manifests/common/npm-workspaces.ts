import type { ManifestFile } from "../manifest";
import { folderOf, manifestsOf } from "./paths";
import { entriesOf, fieldsOf, type Fields } from "./values";

/** The package.json files that a lockfile resolves: those beside it, and those in the folders that it names. */
export function membersOf(lockfile: ManifestFile, upload: ManifestFile[], folders: string[]) {
  const members = new Set(["", ...folders.map((folder) => `${folder}/`)]);
  const start = folderOf(lockfile).length;
  return manifestsOf(lockfile, upload, "package-json").filter((file) =>
    members.has(folderOf(file).slice(start)),
  );
}

/** Each catalog by its name. pnpm and Bun write them alike. */
export function catalogsOf(holder: unknown) {
  const { catalog, catalogs } = fieldsOf(holder);
  const all = [...entriesOf(catalogs), ...(catalog ? [["default", catalog] as const] : [])];
  return new Map<string, Fields>(all.map(([name, specs]) => [name, fieldsOf(specs)]));
}
