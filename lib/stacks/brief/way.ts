// The versions between the one that is run and a target, and what is known of their notes.
import { DAY, HOUR, msSince } from "@/lib/platform/clock";
import { db, type Project, type Release } from "@/lib/platform/db";
import { repositoryKey } from "@/lib/scanning/repository";
import { findSource, sourceOf, versioningOf } from "@/lib/sources";
import { loadHistories } from "../dependencies/assess";
import { measureFrom, offeredAmong } from "../dependencies/distance";
import { MOST_VERSIONS } from "./limits";

/** Where a project's notes are published, if that is a host which can be asked. */
export function repositoryOf(project: Project) {
  const repository = sourceOf(project).holds === "repository" ? repositoryKey(project) : project.repository;
  const [sourceId = "", key = ""] = repository?.split(/:(.*)/) ?? [];
  const source = findSource(sourceId);
  return repository && source?.evidence
    ? { repository, key, host: source.title, evidence: source.evidence }
    : null;
}

interface NotesState extends Pick<Release, "id" | "url" | "bare" | "backport" | "notesSoughtAt"> {
  /** Null where no notes are stored. */
  bytes: number | null;
  /** Its highlights are those of its notes as they are now. */
  isRead: boolean;
  /** Notes that only point elsewhere do not. */
  listsChanges: boolean;
  lines: number;
  notesUrl: string | null;
  repositoryUrl: string | null;
  repositoryTag: string | null;
}

const loadStates = (project: Project, ids: number[]) => db().$queryRaw<NotesState[]>`
  SELECT release.id, url, bare, backport, "notesSoughtAt", bytes, "isRead",
    "isRead" AND (highlights->'listsChanges')::boolean IS TRUE AS "listsChanges",
    CASE WHEN "isRead" THEN COALESCE(jsonb_array_length(highlights->'lines'), 0) ELSE 0 END AS lines, place.*
  FROM "Release" release, octet_length(notes) bytes,
    LATERAL (SELECT COALESCE(bytes, 0) = COALESCE((highlights->'bytes')::int, 0) AS "isRead") reading
  LEFT JOIN LATERAL (
    SELECT "notesUrl", "repositoryUrl", tag AS "repositoryTag" FROM "Enrichment"
    WHERE "releaseId" = release.id AND NOT named ORDER BY tag IS NULL, repository = ${project.repository} DESC LIMIT 1
  ) place ON true
  WHERE release.id = ANY(${ids}::int[])`;

/** Without a `to` that is ahead of `from`, it leads to the latest. */
export async function loadWay(project: Project, from: string, to?: string) {
  const history = await loadHistories(db(), [project.id]);
  const [measure, { compare }] = [measureFrom(project, from), versioningOf(project)];
  const own = measure.ownIn(history);
  const newer = measure.newerIn(history);
  const ahead = history.filter(measure.isAhead).sort((a, b) => compare(b.tag, a.tag));
  const latest = offeredAmong(own, newer, project.latestTag).top;
  const target = ahead.find(({ tag }) => tag === to) ?? latest;

  // What a prerelease or a withdrawn version changed is in the versions after it too.
  const between = target ? ahead.slice(ahead.indexOf(target)) : [];
  const kept = between.toSorted((a, b) => +a.prerelease - +b.prerelease).slice(0, MOST_VERSIONS);
  const ids = kept.map(({ id }) => id);
  const states = new Map((await loadStates(project, ids)).map((state) => [state.id, state]));
  return {
    own,
    newer,
    latest,
    target,
    bump: target ? measure.bumpTo(target.tag) : null,
    /** The stable ones, oldest first. */
    stops: newer.filter(({ tag }) => target && compare(tag, target.tag) <= 0),
    /** The newest first. */
    versions: between.flatMap((row) => (states.has(row.id) ? { ...row, ...states.get(row.id)! } : [])),
    leftOut: between.length - kept.length,
  };
}

export type Way = Awaited<ReturnType<typeof loadWay>>;
export type Version = Way["versions"][number];

/** Notes may follow a new version by days. What an old one lacks, it will go on lacking. */
function isDue({ notesSoughtAt, publishedAt }: Version) {
  if (!notesSoughtAt) return true;
  const age = Number(notesSoughtAt) - Number(publishedAt);
  return msSince(notesSoughtAt) > Math.min(Math.max(age, HOUR), 30 * DAY);
}

/** Those whose stored notes are still to be read, and those whose notes upstream is still to be asked for. */
export const workOn = (project: Project, versions: Version[]) => ({
  unread: versions.filter(({ isRead }) => !isRead),
  wanted: repositoryOf(project)
    ? versions.filter((version) => version.isRead && !version.listsChanges && isDue(version))
    : [],
});
