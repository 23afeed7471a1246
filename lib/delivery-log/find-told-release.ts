import { requireMember } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { AppError } from "@/lib/errors";
import { db } from "@/lib/platform/db";

/** A release that the workspace's log names, whether or not its project is still followed. */
export async function findToldRelease(actor: Actor, workspaceId: number, releaseId: number) {
  await requireMember(actor, workspaceId);
  const [release] = await db().$queryRaw<{ project: string; tag: string; url: string }[]>`
    SELECT COALESCE(project.title, name) AS project, tag, release.url FROM "Release" release JOIN "Project" project ON project.id = "projectId"
    WHERE release.id = ${releaseId} AND EXISTS (
      SELECT FROM "Delivery" WHERE "workspaceId" = ${workspaceId}
        AND "eventId" = ANY(ARRAY(SELECT id FROM "Event" WHERE "releaseId" = ${releaseId})))`;
  if (!release) throw new AppError("not_found");
  return release;
}
