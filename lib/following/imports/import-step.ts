import type { JobStep } from "@/lib/jobs/job";
import { msUntil, now, sleep } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { db, type Import, type Job, type Prisma } from "@/lib/platform/db";
import { createMeter } from "@/lib/scanning/meter";
import { sourceOf } from "@/lib/sources";
import type { Source } from "@/lib/sources/source";
import { MOST_LISTED } from "../limits";
import { followNext } from "./import-names";
import { doneOf, requestOf, type ImportCursor } from "./import-state";
import { readNext } from "./read-names";

/** With the job's own backoff, this is about two minutes of an outage. */
const RETRIES = 8;

const update = ({ id }: Import, data: Prisma.ImportUpdateManyMutationInput) =>
  db().import.updateMany({ where: { id }, data: { waitsUntil: null, ...data } });

const stop = (row: Import, note: string) => update(row, { note, finishedAt: now() }).then(() => null);

async function waitForQuota(row: Import, source: Source, until: Date) {
  const mend =
    source.id === "github" && !config().GITHUB_TOKEN
      ? " With a GITHUB_TOKEN, this site would get far more."
      : "";
  await update(row, {
    note: `${source.title}'s rate limit allows no more for now.${mend}`,
    waitsUntil: until,
  });
  return { dueAt: until };
}

async function retryLater(row: Import, source: Source, reason: string): Promise<never> {
  await update(row, { note: `${source.title} cannot be reached. Trying again.`, waitsUntil: now() });
  throw new Error(reason);
}

/** Reads one more page of an owner's list into the cursor. */
async function listPage(row: Import, job: Job, { names, listing }: Required<ImportCursor>) {
  const { owner, list, withArchived, withForks } = requestOf(row).from!;
  const source = sourceOf(owner);
  const page = await source.owners!.readPage(owner.name, list, listing.page, createMeter("visitor"));
  if (page.kind === "postponed") return waitForQuota(row, source, page.until);
  if (page.kind === "unavailable") {
    if (page.health !== "failing")
      return stop(row, `${source.title} has no user or organisation called ${owner.name}.`);
    return job.failures < RETRIES
      ? retryLater(row, source, page.reason)
      : stop(row, `${source.title} cannot be reached. Try later.`);
  }

  // A star that is added meanwhile pushes one that was read onto the next page.
  const listed = new Set(names.map(({ name }) => name));
  for (const { name, archived, fork } of page.projects) {
    if (archived && !withArchived) listing.archived++;
    else if (fork && !withForks) listing.forks++;
    else if (!listed.has(name)) names.push({ source: owner.source, name });
  }
  const { archived, forks } = listing;
  const seen = names.length + archived + forks;
  if (page.hasNext && seen < MOST_LISTED) {
    await update(row, { note: null });
    return { dueAt: now(), cursor: { names, listing: { ...listing, page: listing.page + 1 } } };
  }

  const none =
    list === "stars"
      ? "shows no stars. The profile may be private, or an organisation's"
      : "has no public repositories";
  const note = page.hasNext ? `Only the first ${MOST_LISTED.toLocaleString("en")} were read.` : null;
  await update(row, { total: names.length, archived, forks, note });
  return seen ? { dueAt: now(), cursor: { names } } : stop(row, `${owner.name} ${none}.`);
}

async function followSome(row: Import, job: Job, { names }: ImportCursor) {
  const { destinationId, rule } = requestOf(row);
  const left = names.slice(names.length - (row.total! - doneOf(row)));
  const destination = await db().destination.findFirst({
    where: {
      id: left[0]?.destinationId ?? destinationId,
      workspaceId: row.workspaceId,
      verifiedAt: { not: null },
    },
  });
  if (!destination) return stop(row, "Its destination was removed.");

  const read = await readNext(left, rule, { fresh: true });
  if (read.postponedUntil && read.results.length === 0)
    return waitForQuota(row, sourceOf(left[0]!), read.postponedUntil);
  if (read.outage && job.failures < RETRIES) return retryLater(row, sourceOf(left[0]!), read.outage);

  await followNext(row, job, destination, read);
  if (read.results.length === left.length) return null;
  await sleep(msUntil(read.restUntil));
  return { dueAt: now() };
}

/**
 * One page of a list, or one query's worth of projects, so that other jobs get their turn in between.
 * Whoever started it, it spends only the visitors' half of the quota.
 */
export const importStep: JobStep = async (job) => {
  const row = await db().import.findFirst({ where: { id: Number(job.key), finishedAt: null } });
  if (!row) return null;
  const { names, listing } = job.cursor as ImportCursor;
  return listing ? listPage(row, job, { names, listing }) : followSome(row, job, { names });
};
