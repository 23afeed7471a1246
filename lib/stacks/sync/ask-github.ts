import { AppError, refusal } from "@/lib/errors";
import { ago, DAY, now } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { createMeter } from "@/lib/scanning/meter";
import { sourceOf } from "@/lib/sources";
import type { Setback } from "@/lib/sources/source";
import type { FileEntry, FilesQuery } from "@/lib/sources/files";
import { isSearched } from "./find-manifests";

/** A repository has many small manifests, which seldom change, and few large ones. */
const KEPT_UP_TO = 32 * 1024;
const MOST_KEPT = 20_000;

export const github = () => sourceOf({ source: "github" });

/** Whoever asks, it is from the visitors' half of the quota. */
const meter = () => createMeter("visitor", { admitsOnce: false });

function errorOf(setback: Setback) {
  if (setback.kind === "postponed") {
    const mend = config().GITHUB_TOKEN ? "" : " With a GITHUB_TOKEN, this site would get far more.";
    const message = `GitHub's rate limit allows no more for now.${mend}`;
    return new AppError("rate_limited", { message, retryAt: setback.until });
  }
  if (setback.health === "failing") return new AppError("upstream_unavailable");
  return refusal("repository", "The repository is not on GitHub, or is not public.", "repository_not_found");
}

export async function listFiles(query: Omit<FilesQuery, "isSearched">) {
  const listing = await github().files!.list({ ...query, isSearched }, meter());
  if (listing.kind === "postponed" || listing.kind === "unavailable") throw errorOf(listing);
  return listing;
}

/**
 * The bytes of files, by id. The small ones are fetched first and kept, so that a change costs only the files that
 * changed, and a reading that the rate limit stops goes on from there.
 */
export async function fetchFiles(name: string, entries: Pick<FileEntry, "id" | "size">[]) {
  const among = { id: { in: entries.map(({ id }) => id) } };
  await db().repositoryFile.updateMany({
    where: { ...among, usedAt: { lt: ago(DAY) } },
    data: { usedAt: now() },
  });
  const kept = await db().repositoryFile.findMany({ where: among });
  const contents = new Map<string, Uint8Array>(kept.map(({ id, bytes }) => [id, bytes]));
  const quota = meter();
  for (const { id } of entries.toSorted((a, b) => a.size - b.size)) {
    if (contents.has(id)) continue;
    const file = await github().files!.read(name, id, quota);
    if (file.kind !== "file") throw errorOf(file);
    contents.set(id, file.bytes);
    if (file.bytes.length > KEPT_UP_TO) continue;
    await db().repositoryFile.createMany({
      data: { id, bytes: file.bytes, usedAt: now() },
      skipDuplicates: true,
    });
  }
  return contents;
}

export const forgetRepositoryFiles = () => db().$executeRaw`
  DELETE FROM "RepositoryFile" WHERE "usedAt" < ${ago(90 * DAY)}
    OR id IN (SELECT id FROM "RepositoryFile" ORDER BY "usedAt" DESC OFFSET ${MOST_KEPT})`;
