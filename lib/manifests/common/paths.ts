import type { ManifestFile } from "../manifest";

/** With its closing `/`, or "" at the top. */
export const folderOf = ({ path }: ManifestFile) => path.slice(0, path.lastIndexOf("/") + 1);

/** The files of a format in the closest folder that has any, from the file's own upwards. */
export function nearest(file: ManifestFile, upload: ManifestFile[], format: string) {
  const above = upload.filter((other) => other.format === format && file.path.startsWith(folderOf(other)));
  const longest = Math.max(...above.map((other) => folderOf(other).length));
  return above.filter((other) => folderOf(other).length === longest);
}

/** The files of a format beside or below a lockfile, but for those with a closer lockfile of its kind. */
export function manifestsOf(lockfile: ManifestFile, upload: ManifestFile[], format: string) {
  const folder = folderOf(lockfile);
  const below = upload.filter(({ path }) => path.startsWith(folder));
  const closer = below
    .filter((other) => other.format === lockfile.format)
    .map(folderOf)
    .filter((other) => other !== folder);
  return below.filter(
    (file) => file.format === format && !closer.some((other) => file.path.startsWith(other)),
  );
}
