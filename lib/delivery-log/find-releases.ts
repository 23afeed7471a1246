import { z } from "zod";
import { requireMember } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { validate } from "@/lib/errors/validate";
import { db } from "@/lib/platform/db";
import { searchText } from "@/lib/platform/search-text";

export const releasesQuery = z.object({
  project: searchText.describe("Part of a followed project's name."),
  tag: searchText.describe("Part of a tag."),
});

/** Releases to ask about: the 20 newest of the 5 followed projects whose names fit best. */
export async function findReleases(actor: Actor, workspaceId: number, input: unknown) {
  await requireMember(actor, workspaceId);
  const { project, tag } = validate(releasesQuery, input);
  const rows = await db().$queryRaw<
    { releaseId: number; project: string; tag: string; publishedAt: Date | null }[]
  >`
    WITH project AS MATERIALIZED (
      SELECT id, COALESCE(title, name) AS name, key = ${project} AS exact FROM "Project"
      WHERE (strpos(key, ${project}) > 0 OR strpos(lower(title), ${project}) > 0) AND id IN (
        SELECT "projectId" FROM "Subscription" JOIN "Destination" destination ON destination.id = "destinationId"
        WHERE "workspaceId" = ${workspaceId} AND "confirmedAt" IS NOT NULL
        UNION ALL SELECT "projectId" FROM "Dependency" JOIN "Stack" stack ON stack.id = "stackId" WHERE "workspaceId" = ${workspaceId})
      ORDER BY exact DESC, "lastReleaseAt" DESC NULLS LAST LIMIT 5
    )
    SELECT release.id AS "releaseId", name AS project, tag, "publishedAt"
    FROM project JOIN "Release" release ON "projectId" = project.id WHERE strpos(lower(tag), ${tag}) > 0
    ORDER BY exact DESC, "publishedAt" DESC NULLS LAST, release.id DESC LIMIT 20`;
  return { items: rows.map((row) => ({ ...row, publishedAt: row.publishedAt?.toISOString() ?? null })) };
}
