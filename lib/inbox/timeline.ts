// PostgreSQL cannot tell whether a workspace follows most of what is stored or almost none of it, and the plan
// that suits one reads every release for the other. So the way is chosen here, and each query allows one plan.
import { db, sql, type Bump, type Sql } from "@/lib/platform/db";
import {
  allFollows,
  followOf,
  isNew,
  markedRead,
  marksOf,
  SHOWN,
  TIME,
  waysOf,
  type Reader,
} from "./follows";

export interface Place {
  time: Date;
  id: number;
}

interface Filters {
  q?: string;
  bump?: Bump;
  prereleases?: "only" | "hide";
  projectId?: number;
  unread?: boolean;
  after?: Place;
}

/** Up to this many subscriptions and dependencies, each project's own releases are read. */
const FEW = 50;
/** With more, this many of everyone's newest releases are tried first. */
const RECENT = 2000;
/** Of those, this many are looked up one by one, before it pays to gather what the workspace follows. */
const NEWEST = 200;

const TRUE = sql`TRUE`;
// By a column's name, or an outer query would not know that an inner one has sorted already.
const NEWEST_FIRST = sql`ORDER BY time DESC, id DESC`;
const COLUMNS = sql`r.id, ${TIME} AS time, r."projectId", r."publishedAt", r.bare, r.rolling, r.words`;

/** Keeps the planner from making an index look-up or a join of a condition. */
const rowByRow = (condition: Sql) => sql`COALESCE(${condition}, FALSE)`;

function conditionsOf({ q, bump, prereleases, projectId, after }: Filters) {
  const indexed = sql`${bump ? sql`r.bump = ${bump}::"Bump"` : TRUE}
    AND ${prereleases ? { only: sql`r.prerelease`, hide: sql`NOT r.prerelease` }[prereleases] : TRUE}
    AND ${after ? sql`(${TIME}, r.id) < (${after.time}::timestamp, ${after.id}::int)` : TRUE}`;
  const matches = q ? sql`r.words @@ words_query(${q})` : TRUE;
  return {
    indexed,
    matches,
    rowMatches: rowByRow(matches),
    inProject: projectId ? sql`"projectId" = ${projectId}` : TRUE,
  };
}

/** The first of some releases that the inbox shows. It stops reading them when it has enough. */
const firstShown = (reader: Reader, releases: Sql, wanted: Sql, count: number) => db().$queryRaw<Place[]>`
  SELECT r.id, r.time FROM (${releases}) r, LATERAL (${followOf(reader, sql`r."projectId"`)}) f
  WHERE ${SHOWN} AND ${wanted} ${NEWEST_FIRST} LIMIT ${count}`;

async function followsFew(reader: Reader) {
  const beyond = await db().$queryRaw<unknown[]>`SELECT 1 FROM ${waysOf(reader)} OFFSET ${FEW} LIMIT 1`;
  return beyond.length === 0;
}

/** The oldest of the recent releases, and how many of them match and how many are of the projects that count. */
async function sample(recent: Sql, matches: Sql, counts: (edge: Sql) => Sql) {
  const [found] = await db().$queryRaw<{ size: number; edge: Date; matching: number; followed: number }[]>`
    WITH r AS MATERIALIZED (SELECT time, "projectId", ${matches} AS matches FROM (${recent}) r)
    SELECT COUNT(*)::int AS size, MIN(time) AS edge, COUNT(*) FILTER (WHERE matches)::int AS matching,
      COUNT(*) FILTER (WHERE ${counts(sql`(SELECT MIN(time) FROM r)`)})::int AS followed FROM r`;
  return found!;
}

/** With `unread`, it leaves out whatever has a mark. It may give more than was asked for, in any order. */
async function findUnmarked(reader: Reader, filters: Filters, count: number) {
  const { indexed, matches, rowMatches, inProject } = conditionsOf(filters);
  const unread = filters.unread ? sql`${isNew(reader)} AND ${markedRead(reader)} IS NULL` : TRUE;

  const byProject = (which: Sql) => db().$queryRaw<Place[]>`
    SELECT found.* FROM (${allFollows(reader, which)} OFFSET 0) f,
      LATERAL (
        SELECT r.id, ${TIME} AS time FROM "Release" r
        WHERE r."projectId" = f."projectId" AND ${indexed} AND ${rowMatches} AND ${SHOWN} AND ${unread}
        ${NEWEST_FIRST} LIMIT ${count}
      ) found
    ${NEWEST_FIRST} LIMIT ${count}`;
  if (filters.projectId || (await followsFew(reader))) return byProject(inProject);

  const mayBeNew = filters.unread
    ? sql`r.id > ${reader.readUpTo} AND ${TIME} >= (SELECT MIN(since) FROM ${waysOf(reader)})`
    : TRUE;
  const candidates = sql`SELECT ${COLUMNS} FROM "Release" r WHERE ${indexed} AND ${mayBeNew}`;
  const recent = sql`${candidates} ${NEWEST_FIRST} LIMIT ${RECENT}`;
  // What is older than some time can be unread only in a project that was followed by then.
  const counts = (time: Sql) =>
    rowByRow(sql`"projectId" IN (
      SELECT DISTINCT "projectId" FROM ${waysOf(reader)} WHERE ${filters.unread ? sql`since <= ${time}` : TRUE})`);

  const newest = sql`(SELECT MIN(time) FROM (${candidates} ${NEWEST_FIRST} LIMIT ${NEWEST}) r)`;
  const mayCount = sql`(r.time >= ${newest} OR ${counts(newest)})`;
  const found = await firstShown(reader, recent, sql`${rowMatches} AND ${mayCount} AND ${unread}`, count);
  if (found.length === count) return found;

  const { size, edge, matching, followed } = await sample(recent, rowMatches, counts);
  if (size < RECENT) return found;
  const projects = counts(sql`${edge}::timestamp`);

  // OFFSET keeps a subquery whole, so that the index of words is used, once.
  const withWords = sql`SELECT * FROM (${candidates} AND ${matches} OFFSET 0) r WHERE ${projects}`;
  function byWords() {
    if (!filters.unread) return firstShown(reader, sql`${withWords} ${NEWEST_FIRST} OFFSET 0`, TRUE, count);
    // Few of the matches may be unread, so all are judged in one pass. A full join is never made by nested loops.
    return db().$queryRaw<Place[]>`
      SELECT r.id, r.time FROM (${withWords}) r FULL JOIN (${allFollows(reader, projects)} OFFSET 0) f USING ("projectId")
      WHERE ${rowByRow(sql`${SHOWN} AND ${unread}`)} ${NEWEST_FIRST} LIMIT ${count}`;
  }
  // Whichever is rarer among the recent releases will be among the rest.
  const further = await (filters.q && matching <= followed ? byWords() : byProject(projects));
  return [...found, ...further.filter(({ id }) => !found.some((place) => place.id === id))];
}

function findMarkedUnread(reader: Reader, filters: Filters, count: number) {
  const { indexed, rowMatches, inProject } = conditionsOf(filters);
  const marked = sql`
    SELECT ${COLUMNS} FROM (SELECT "releaseId" FROM ${marksOf(reader)} AND NOT read) mark,
      LATERAL (SELECT * FROM "Release" WHERE id = mark."releaseId" LIMIT 1) r
    WHERE ${indexed} AND ${inProject}`;
  return firstShown(reader, marked, rowMatches, count);
}

/** The newest releases of an inbox that pass the filters. */
export async function findReleases(reader: Reader, filters: Filters, count: number) {
  const found = await Promise.all([
    findUnmarked(reader, filters, count),
    filters.unread ? findMarkedUnread(reader, filters, count) : [],
  ]);
  return found
    .flat()
    .sort((a, b) => b.time.getTime() - a.time.getTime() || b.id - a.id)
    .slice(0, count);
}
