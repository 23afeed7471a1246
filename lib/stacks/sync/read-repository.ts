import { isAppError, refusal } from "@/lib/errors";
import { shown, tooLarge } from "@/lib/manifests/manifest";
import { MEGABYTE } from "@/lib/platform/http";
import type { FileEntry } from "@/lib/sources/files";
import { readFiles, type StackFile } from "./read-files";
import { fetchFiles } from "./ask-github";
import { REPOSITORY_LIMITS, type findManifests } from "./find-manifests";

/** By path, the version of each file that was last read. */
export type Readable = [path: string, id: string][];

const { fileBytes } = REPOSITORY_LIMITS;

/** Why a file cannot be read, if it cannot. */
async function faultOf(file: StackFile) {
  try {
    await readFiles([file]);
  } catch (error) {
    if (!isAppError(error)) throw error;
    return error.message;
  }
}

/** Git keeps it, unless the history was rewritten. */
async function earlierVersion(name: string, path: string, id: string, fault: string) {
  const contents = await fetchFiles(name, [{ id, size: 0 }]).catch((error: unknown) => {
    throw isAppError(error) && error.code === "repository_not_found" ? refusal("repository", fault) : error;
  });
  return { path, bytes: contents.get(id)! };
}

/**
 * What a repository's manifests say. One that can no longer be read counts as it last could be, which `note` says.
 * One that never could be is skipped. So no broken file removes a dependency, or holds up the others.
 */
export async function readRepository(
  name: string,
  found: ReturnType<typeof findManifests>,
  before: Readable,
) {
  const fits = ({ size }: FileEntry) => size <= fileBytes;
  const contents = await fetchFiles(name, found.manifests.filter(fits));
  const earlier = new Map(before);
  const [files, readable, skipped] = [[] as StackFile[], [] as Readable, [...found.skipped]];
  const [faults, notes] = [[] as string[], [] as string[]];

  for (const entry of found.manifests) {
    const { path } = entry;
    const file = { path, bytes: contents.get(entry.id)! };
    const fault = fits(entry)
      ? await faultOf(file)
      : tooLarge(entry, `A file in a repository may be at most ${fileBytes / MEGABYTE} MB.`).message;
    const id = fault ? earlier.get(path) : entry.id;
    if (id) {
      files.push(fault ? await earlierVersion(name, path, id, fault) : file);
      readable.push([path, id]);
    }
    if (!fault) continue;
    faults.push(fault);
    const reason = id ? `${fault} Its last readable version counts meanwhile.` : fault;
    skipped.push({ name: shown(path), reason });
    if (id) notes.push(reason);
  }

  if (files.length === 0)
    throw refusal("repository", faults[0] ?? "The default branch has no manifest that Shipbell reads.");
  const read = await readFiles(files);
  return { read: { ...read, skipped: [...skipped, ...read.skipped] }, readable, note: notes[0] ?? null };
}
