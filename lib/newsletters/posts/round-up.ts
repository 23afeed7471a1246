import type { RoundUp } from "@/lib/channels/content";
import { floorTo, now, SECOND } from "@/lib/platform/clock";
import { db, sql, type Sql, type Transaction } from "@/lib/platform/db";
import { updateFollowing } from "@/lib/projects/following";

const LISTED_PER_PROJECT = 10;

/** Whether a `release` of a `project` is one that the default rule tells. */
const worthTelling = sql`
  NOT release.withdrawn AND release."missingSince" IS NULL AND NOT release.prerelease AND NOT release.rolling
  AND NOT (release.bare AND project."hasReleases")`;

/** The ids of what a series' projects have shipped since it took them up, and it has not told. */
const untold = (seriesId: number) => sql`
  SELECT release.id FROM "RoundUpProject" watched
  JOIN "Project" project ON project.id = watched."projectId" JOIN "Release" release ON release."projectId" = project.id
  WHERE watched."seriesId" = ${seriesId} AND ${worthTelling}
    AND (release."publishedAt" >= since
      OR EXISTS (SELECT FROM "Event" WHERE "releaseId" = release.id AND kind = 'promoted' AND at >= since))
    AND NOT EXISTS (SELECT FROM "RoundUpRelease" WHERE "seriesId" = ${seriesId} AND "releaseId" = release.id)`;

const byProject = (releaseIds: Sql) => sql`
  SELECT COALESCE(project.title, project.name) AS name, project.url, GREATEST(0, COUNT(*) - ${LISTED_PER_PROJECT})::int AS more,
    to_json((array_agg(json_build_object('tag', tag, 'title', release.title, 'url', release.url, 'bump', bump)
      ORDER BY "publishedAt" DESC NULLS LAST, release.id DESC))[1:${LISTED_PER_PROJECT}::int]) AS releases
  FROM "Release" release JOIN "Project" project ON project.id = "projectId"
  WHERE release.id IN (${releaseIds}) GROUP BY project.id ORDER BY lower(project.name), project.id`;

/** What the series' next issue would tell if it went now. */
export const roundUpSoFar = (seriesId: number, tx: Transaction = db()) =>
  tx.$queryRaw<RoundUp>(byProject(untold(seriesId)));

/** The same for an issue that is going, after which no other can tell it. */
export const takeRoundUp = (tx: Transaction, seriesId: number, issueId: number) => tx.$queryRaw<RoundUp>`
  WITH taken AS (
    INSERT INTO "RoundUpRelease" ("seriesId", "releaseId", "issueId")
    SELECT ${seriesId}, id, ${issueId} FROM (${untold(seriesId)}) untold ORDER BY id
    ON CONFLICT DO NOTHING RETURNING "releaseId"
  ) ${byProject(sql`SELECT "releaseId" FROM taken`)}`;

/** Each project's latest release, to show what a round-up looks like before anything has shipped. */
export const sampleRoundUp = (projectIds: number[]) =>
  db().$queryRaw<RoundUp>(
    byProject(sql`
      SELECT release.id FROM "Project" project JOIN "Release" release ON "projectId" = project.id AND tag = "latestTag"
      WHERE project.id = ANY(${projectIds}::int[])`),
  );

/** Makes these a series' projects. One that it had keeps its place in time, and a new one counts from now. */
export async function setProjects(tx: Transaction, seriesId: number, projectIds: number[]) {
  const before = await tx.roundUpProject.findMany({ where: { seriesId } });
  if (before.length + projectIds.length === 0) return;
  const since = floorTo(now(), SECOND);
  await tx.roundUpProject.deleteMany({ where: { seriesId, projectId: { notIn: projectIds } } });
  await tx.roundUpProject.createMany({
    data: projectIds.map((projectId) => ({ seriesId, projectId, since })),
    skipDuplicates: true,
  });
  await updateFollowing(tx, [...projectIds, ...before.map(({ projectId }) => projectId)]);
}

/** For two rows that turn out to be one project. What was told of the one is not told again of the other. */
export const moveRoundUps = (tx: Transaction, fromId: number, toId: number) => tx.$executeRaw`
  WITH moved AS (DELETE FROM "RoundUpProject" WHERE "projectId" = ${fromId} RETURNING "seriesId", since), told AS (
    INSERT INTO "RoundUpRelease" ("seriesId", "releaseId", "issueId")
    SELECT "seriesId", twin.id, "issueId" FROM "RoundUpRelease" JOIN "Release" release ON release.id = "releaseId"
    JOIN "Release" twin ON twin."projectId" = ${toId} AND twin.tag = release.tag
    WHERE release."projectId" = ${fromId} ON CONFLICT DO NOTHING
  )
  INSERT INTO "RoundUpProject" ("seriesId", "projectId", since) SELECT "seriesId", ${toId}, since FROM moved ON CONFLICT DO NOTHING`;
