// Which releases are in a member's inbox, as SQL about a release `r` and how its project is followed, `f`.
import { requireMember } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { db, sql, type Sql } from "@/lib/platform/db";

export async function readerOf(actor: Actor, workspaceId: number) {
  const { userId, readUpTo } = await requireMember(actor, workspaceId);
  const destinations = await db().destination.findMany({ where: { workspaceId }, select: { id: true } });
  return { userId, workspaceId, readUpTo, destinationIds: destinations.map(({ id }) => id) };
}

export type Reader = Awaited<ReturnType<typeof readerOf>>;

export const subscriptionsOf = ({ destinationIds }: Reader) => sql`
  "Subscription" WHERE "destinationId" = ANY(${destinationIds}::int[]) AND status IN ('active', 'paused')`;

/** From when a subscription's releases start unread. A pause does not move it. */
export const SINCE = sql`COALESCE("firstConfirmedAt", "confirmedAt")`;

const FOLLOW = sql`
  MIN(${SINCE}) AS since, bool_or(s.rule @> '{"rolling": true}') AS rolling,
  bool_or(s.rule @> '{"tags": true}' OR NOT p."hasReleases") AS tags`;
const IS_THERE = sql`p.health NOT IN ('gone', 'blocked')`;

/** A row for each project that the workspace follows, of those whose "projectId" meets a condition. */
export const allFollows = (reader: Reader, which: Sql) => sql`
  SELECT s."projectId", ${FOLLOW} FROM (SELECT * FROM ${subscriptionsOf(reader)} AND ${which}) s
  JOIN "Project" p ON p.id = s."projectId" WHERE ${IS_THERE} GROUP BY s."projectId"`;

/** One row if the workspace follows the project. It asks by destination, as a project may have countless followers. */
export const followOf = ({ destinationIds }: Reader, projectId: Sql) => sql`
  SELECT ${FOLLOW} FROM unnest(${destinationIds}::int[]) AS destination(id),
    LATERAL (SELECT * FROM "Subscription" WHERE "destinationId" = destination.id AND "projectId" = ${projectId} LIMIT 1) s,
    LATERAL (SELECT * FROM "Project" WHERE id = s."projectId" LIMIT 1) p
  WHERE s.status IN ('active', 'paused') AND ${IS_THERE} HAVING COUNT(*) > 0`;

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
