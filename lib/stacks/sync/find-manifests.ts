// Which of a repository's files are read.
import { refusal } from "@/lib/errors";
import { isManifestPath, type Skipped } from "@/lib/manifests";
import { shown } from "@/lib/manifests/manifest";
import { MEGABYTE } from "@/lib/platform/http";
import type { FileEntry } from "@/lib/sources/files";

export const REPOSITORY_LIMITS = { files: 500, fileBytes: 20 * MEGABYTE, bytes: 50 * MEGABYTE };

const EXAMPLES = /^(?:[^/]+\/)*?(?:_?examples?|samples?|__tests__)\//;

/** `folder` has its closing slash. */
export const isSearched = (folder: string) =>
  isManifestPath(`${folder}package.json`) && !EXAMPLES.test(folder);

export const tooLargeToRead = (cause: string) =>
  refusal("repository", `${cause} Send the files that matter from CI instead.`, "too_large");

/** The files to read, and what is passed over although it might list dependencies. */
export function findManifests(entries: FileEntry[]) {
  const manifests: FileEntry[] = [];
  const reasons = new Map<string, string>();
  for (const entry of entries) {
    const { path, kind } = entry;
    if (kind === "submodule" && isSearched(`${path}/`)) reasons.set(path, "A submodule is not searched.");
    if (kind === "submodule" || !isManifestPath(path)) continue;
    const examples = EXAMPLES.exec(path)?.[0];
    if (examples) reasons.set(examples, "Examples and tests are not searched.");
    else if (kind === "link") reasons.set(path, "A symbolic link is not followed.");
    else manifests.push(entry);
  }

  const { files, fileBytes, bytes } = REPOSITORY_LIMITS;
  if (manifests.length > files) throw tooLargeToRead(`The repository has more than ${files} manifests.`);
  if (manifests.reduce((sum, { size }) => sum + (size > fileBytes ? 0 : size), 0) > bytes)
    throw tooLargeToRead(`The repository's manifests are larger than ${bytes / MEGABYTE} MB together.`);
  const skipped: Skipped[] = [...reasons].map(([path, reason]) => ({ name: shown(path), reason }));
  return { manifests, skipped };
}
