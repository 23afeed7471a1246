import type { JobStep } from "@/lib/jobs/job";
import { backoff, DAY, fromNow, MINUTE, now, SECOND } from "@/lib/platform/clock";
import { db, type Project } from "@/lib/platform/db";
import { createMeter } from "@/lib/scanning/meter";
import { sourceOf } from "@/lib/sources";
import type { Setback } from "@/lib/sources/source";
import { MOST_RELEASE_PAGES } from "./limits";
import { changelogFolders, inChangelog, inReleases } from "./match-notes";
import { readStored, storeNotes } from "./store-notes";
import { loadWay, repositoryOf, workOn, type Version } from "./way";

const READ_AT_ONCE = 50;
/** With their backoff, about an hour of an outage. The next reader starts again. */
const RETRIES = 10;
/** A release may be made some days before its package is published. */
const LEAD = 7 * DAY;

export type Search = {
  from: string;
  to: string;
  /** The pages of releases that were read, and whether another is worth reading. */
  pages?: number;
  hasListed?: boolean;
  /** The repository, which the step before found to be public. */
  shown?: { name: string; url: string } | null;
  tags?: string[];
  /** The ids of the versions whose releases were among them. */
  listed?: number[];
  outages?: number;
  heldUp?: { by: "rateLimit" | "outage"; until: string } | null;
};

type Place = NonNullable<ReturnType<typeof repositoryOf>>;

/** Those that the list of releases may still have notes for. A repository's own has said what it has. */
function awaited(project: Project, wanted: Version[], listed: number[]) {
  const isRepository = sourceOf(project).holds === "repository";
  const known = new Set(listed);
  return wanted.filter(
    ({ id, bare, bytes }) => !known.has(id) && !(isRepository && (bare || bytes !== null)),
  );
}

// Anyone can open a brief, so each of these keeps out of the scans' half of the quota.
async function readPage(project: Project, place: Place, wanted: Version[], search: Search) {
  const pages = (search.pages ?? 0) + 1;
  const query = { repository: place.key, shown: search.shown ?? undefined, page: pages };
  const page = await place.evidence.readReleases(query, createMeter("visitor"));
  if (page.kind !== "releases") return page;

  const tags = [...(search.tags ?? []), ...page.releases.map(({ tag }) => tag)];
  const found = inReleases(project, awaited(project, wanted, search.listed ?? []), page, tags);
  await storeNotes(project.id, { repository: place.repository, repositoryUrl: page.url }, found);

  const listed = [...(search.listed ?? []), ...found.map(({ id }) => id)];
  const reached = page.releases.at(-1)?.publishedAt;
  const mayBeFurther = ({ publishedAt }: Version) =>
    !publishedAt || !reached || +publishedAt - LEAD <= +reached;
  const goesOn =
    page.hasNext && pages < MOST_RELEASE_PAGES && awaited(project, wanted, listed).some(mayBeFurther);
  const shown = { name: page.name, url: page.url };
  return { kind: "read" as const, search: { ...search, pages, tags, listed, shown, hasListed: !goesOn } };
}

async function readChangelog(project: Project, place: Place, wanted: Version[], search: Search) {
  const { tags = [], listed = [], shown } = search;
  const folders = changelogFolders(project, shown?.name ?? place.key, tags, listed.length > 0);
  const query = { repository: place.key, shown: shown ?? undefined, folders };
  const changelog = await place.evidence.readChangelog?.(query, createMeter("visitor"));
  if (changelog?.kind !== "changelog") return changelog;
  const found = inChangelog(project, wanted, place.key, changelog);
  await storeNotes(
    project.id,
    { repository: place.repository, repositoryUrl: changelog.repositoryUrl },
    found,
  );
  return null;
}

function waitOut(setback: Setback, search: Search) {
  const isLimit = setback.kind === "postponed";
  const outages = (search.outages ?? 0) + (isLimit ? 0 : 1);
  if (outages > RETRIES) return null;
  const dueAt = isLimit ? setback.until : fromNow(backoff(outages, 20 * SECOND, 15 * MINUTE));
  const heldUp = { by: isLimit ? ("rateLimit" as const) : ("outage" as const), until: dueAt.toISOString() };
  // By then the repository may be private.
  return { dueAt, cursor: { ...search, outages, heldUp, shown: null } satisfies Search };
}

/** One step towards the notes of a brief: reading what is stored, then a page of releases, and last the changelog. */
export const notesStep: JobStep = async (job) => {
  const search: Search = { ...(job.cursor as Search), heldUp: null };
  const project = await db().project.findUnique({ where: { id: Number(job.key) } });
  if (!project) return null;
  const { unread, wanted } = workOn(project, (await loadWay(project, search.from, search.to)).versions);
  if (unread.length) {
    await readStored(
      project.id,
      unread.slice(0, READ_AT_ONCE).map(({ id }) => id),
    );
    return { dueAt: now(), cursor: search };
  }
  if (wanted.length === 0) return null;

  const read = search.hasListed ? readChangelog : readPage;
  const result = await read(project, repositoryOf(project)!, wanted, search);
  if (result?.kind === "read") return { dueAt: now(), cursor: result.search };
  if (result?.kind === "postponed" || result?.health === "failing") return waitOut(result, search);
  const ids = wanted.map(({ id }) => id);
  await db().release.updateMany({ where: { id: { in: ids } }, data: { notesSoughtAt: now() } });
  return null;
};
