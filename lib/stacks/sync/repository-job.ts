import { hash } from "node:crypto";
import { isAppError } from "@/lib/errors";
import { lazily, wakeJobs, type JobStep } from "@/lib/jobs/job";
import { fromNow, HOUR } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { db, sql, type Job, type Stack, type Transaction } from "@/lib/platform/db";
import type { FileListing } from "@/lib/sources/files";
import { withStack } from "../find-stack";
import { syncStack } from "./sync-stack";
import { listFiles } from "./ask-github";
import { findManifests, tooLargeToRead } from "./find-manifests";
import { readRepository, type Readable } from "./read-repository";

/** With the job's own backoff, this is about two minutes of an outage. */
const RETRIES = 6;

export type Cursor = {
  /** The source's own. */
  upstream: object;
  /** Of the manifests' paths and versions, since most commits touch none. */
  fingerprint: string;
  readable: Readable;
  /** What is wrong with those manifests. */
  note: string | null;
};

export const jobOf = (stackId: number) => ({ kind: "stackRepository", key: String(stackId) });

export const makeRepositoriesDue = () => wakeJobs(db(), sql`kind = 'stackRepository'`);

/** Without a token, even an unchanged answer spends one of 60 requests an hour. */
export const nextCheck = () => lazily(fromNow((config().GITHUB_TOKEN ? 1 : 6) * HOUR));

export function manifestsIn({ entries, complete }: FileListing) {
  if (!complete) throw tooLargeToRead("The repository has too many files to search.");
  const found = findManifests(entries);
  return { found, fingerprint: hash("sha256", JSON.stringify(found)) };
}

/** Whoever sets, clears or syncs the repository replaces its job, and a step that was under way then changes nothing. */
const whileHeld = (job: Job, change: (tx: Transaction, stack: Stack) => Promise<unknown>) =>
  withStack(Number(job.key), async (tx, stack) => {
    if (await tx.job.count({ where: { id: job.id, leaseToken: job.leaseToken } })) await change(tx, stack);
  });

/** A fault of the files themselves lasts until they change, so it is remembered and they are not read again. */
async function syncListing(job: Job, listing: FileListing, cursor: Cursor): Promise<Cursor> {
  let fingerprint = "";
  try {
    const manifests = manifestsIn(listing);
    fingerprint = manifests.fingerprint;
    if (fingerprint === cursor.fingerprint) return cursor;
    const { read, ...state } = await readRepository(listing.name, manifests.found, cursor.readable);
    await whileHeld(job, (tx, stack) => syncStack(tx, stack, read, "repository"));
    return { ...cursor, ...state, fingerprint };
  } catch (error) {
    if (!isAppError(error) || !["invalid_input", "too_large"].includes(error.code)) throw error;
    return { ...cursor, fingerprint, note: error.message };
  }
}

/** Keeps a stack to its repository. While nothing there changes, a step is one conditional request. */
export const repositoryStep: JobStep = async (job) => {
  const stack = await db().stack.findUnique({ where: { id: Number(job.key) }, select: { repository: true } });
  if (!stack?.repository) return null;
  const record = (data: Partial<Pick<Stack, "repository" | "syncError">>) =>
    whileHeld(job, (tx, { id }) => tx.stack.updateMany({ where: { id }, data }));
  try {
    const before = job.cursor as Cursor;
    const listing = await listFiles({ name: stack.repository, cursor: before.upstream });
    const cursor = listing.kind === "listed" ? await syncListing(job, listing, before) : before;
    await record({ repository: listing.name, syncError: cursor.note });
    return { dueAt: nextCheck(), cursor: { ...cursor, upstream: listing.cursor } };
  } catch (error) {
    if (!isAppError(error) || (error.code === "upstream_unavailable" && job.failures < RETRIES)) throw error;
    await record({ syncError: error.message });
    return { dueAt: error.extra.retryAt ? lazily(error.extra.retryAt) : nextCheck() };
  }
};
