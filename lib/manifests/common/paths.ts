import type { ManifestFile } from "../manifest";

/** With its closing `/`, or "" at the top. */
export const folderOf = ({ path }: ManifestFile) => path.slice(0, path.lastIndexOf("/") + 1);

/** The files of a format in the file's own folder and those above it, the closest first. */
export const above = (file: ManifestFile, upload: ManifestFile[], format: string) =>
  upload
    .filter((other) => other.format === format && file.path.startsWith(folderOf(other)))
    .sort((a, b) => folderOf(b).length - folderOf(a).length);

/** Of those, the ones in the closest folder. */
export const nearest = (file: ManifestFile, upload: ManifestFile[], format: string) =>
  above(file, upload, format).filter((other, _, [closest]) => folderOf(other) === folderOf(closest!));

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
