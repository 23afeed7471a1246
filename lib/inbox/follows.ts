// Which releases are in a member's inbox, as SQL about a release `r` and how its project is followed, `f`.
import { requireMember } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { db, sql, type Sql } from "@/lib/platform/db";

export async function readerOf(actor: Actor, workspaceId: number) {
  const { userId, readUpTo } = await requireMember(actor, workspaceId);
  const ids = { where: { workspaceId }, select: { id: true } };
  const [destinations, stacks] = await Promise.all([
    db().destination.findMany(ids),
    db().stack.findMany(ids),
  ]);
  const [destinationIds, stackIds] = [destinations.map(({ id }) => id), stacks.map(({ id }) => id)];
  return { userId, workspaceId, readUpTo, destinationIds, stackIds };
}

export type Reader = Awaited<ReturnType<typeof readerOf>>;

/** What is followed by hand. */
export const subscriptionsOf = ({ destinationIds }: Reader) => sql`
  "Subscription" WHERE "destinationId" = ANY(${destinationIds}::int[]) AND status IN ('active', 'paused') AND "projectId" IS NOT NULL`;

/** The dependencies whose releases the workspace's stacks hear of, with or without a destination. */
export const heardIn = ({ stackIds }: Reader) => sql`
  "Dependency" WHERE "stackId" = ANY(${stackIds}::int[]) AND heard AND "projectId" IS NOT NULL`;

// Releases start unread from `since`, which a pause does not move.
const BY_HAND = sql`"projectId", rule, COALESCE("firstConfirmedAt", "confirmedAt") AS since`;

const andStacks = (reader: Reader, which: Sql) =>
  reader.stackIds.length
    ? sql`UNION ALL SELECT "projectId", '{}'::jsonb, since FROM ${heardIn(reader)} AND ${which}`
    : sql``;

/** A row `s` for each way in which a project is followed, of those whose "projectId" meets a condition. */
export const waysOf = (reader: Reader, which = sql`TRUE`) => sql`(
  SELECT ${BY_HAND} FROM ${subscriptionsOf(reader)} AND ${which} ${andStacks(reader, which)}) s`;

const FOLLOW = sql`
  MIN(s.since) AS since, bool_or(s.rule @> '{"rolling": true}') AS rolling,
  bool_or(s.rule @> '{"tags": true}' OR NOT p."hasReleases") AS tags`;
const IS_THERE = sql`p.health NOT IN ('gone', 'blocked')`;

/** A row for each project that the workspace follows, of those whose "projectId" meets a condition. */
export const allFollows = (reader: Reader, which: Sql) => sql`
  SELECT s."projectId", ${FOLLOW} FROM ${waysOf(reader, which)}
  JOIN "Project" p ON p.id = s."projectId" WHERE ${IS_THERE} GROUP BY s."projectId"`;

/** One row if the workspace follows the project. It asks by destination, as a project may have countless followers. */
export const followOf = (reader: Reader, projectId: Sql) => sql`
  SELECT ${FOLLOW} FROM (
    SELECT ${BY_HAND} FROM unnest(${reader.destinationIds}::int[]) AS destination(id),
      LATERAL (SELECT * FROM "Subscription" WHERE "destinationId" = destination.id AND "projectId" = ${projectId} LIMIT 1) own
    WHERE status IN ('active', 'paused') ${andStacks(reader, sql`"projectId" = ${projectId}`)}
  ) s, LATERAL (SELECT * FROM "Project" WHERE id = s."projectId" LIMIT 1) p
  WHERE ${IS_THERE} HAVING COUNT(*) > 0`;

export const SHOWN = sql`CASE WHEN r.rolling THEN f.rolling ELSE NOT r.bare OR f.tags END`;

/** The expression that the indexes by time are on. */
export const TIME = sql`COALESCE(r."publishedAt", 'epoch')`;

/** Unread, unless the member has marked it. */
export const isNew = ({ readUpTo }: Reader) => sql`(r.id > ${readUpTo} AND ${TIME} >= f.since)`;

export const marksOf = ({ userId, workspaceId }: Reader) =>
  sql`"ReadMark" WHERE "userId" = ${userId} AND "workspaceId" = ${workspaceId}`;

/** Null where there is no mark. */
export const markedRead = (reader: Reader) =>
  sql`(SELECT read FROM ${marksOf(reader)} AND "releaseId" = r.id)`;
