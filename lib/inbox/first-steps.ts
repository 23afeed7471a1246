import { requireMember } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { db } from "@/lib/platform/db";

export type FirstSteps = Record<"follows" | "hasDestination" | "tested" | "invited" | "personal", boolean>;

/** How far a workspace is set up, for the checklist that an empty inbox shows. */
export async function firstSteps(actor: Actor, workspaceId: number): Promise<FirstSteps> {
  const { userId, workspace } = await requireMember(actor, workspaceId);
  const [steps] = await db().$queryRaw<FirstSteps[]>`
    WITH own AS (SELECT * FROM "Destination" WHERE "workspaceId" = ${workspaceId}),
    teams AS (SELECT "workspaceId" FROM "Member" WHERE "userId" = ${userId} AND (${workspace.personal} OR "workspaceId" = ${workspaceId}))
    SELECT
      EXISTS (SELECT FROM own JOIN "Subscription" ON "destinationId" = own.id WHERE status IN ('active', 'paused'))
        OR EXISTS (SELECT FROM "Stack" WHERE "workspaceId" = ${workspaceId}) AS follows,
      EXISTS (SELECT FROM own WHERE channel <> 'inbox' AND "verifiedAt" IS NOT NULL) AS "hasDestination",
      EXISTS (
        SELECT FROM (SELECT kind FROM "Delivery" WHERE "workspaceId" = ${workspaceId} ORDER BY id DESC LIMIT 100) latest WHERE kind = 'test'
      ) AS tested,
      EXISTS (SELECT FROM "Invitation" JOIN teams USING ("workspaceId"))
        OR EXISTS (SELECT FROM "Member" JOIN teams USING ("workspaceId") WHERE "userId" <> ${userId}) AS invited`;
  return { ...steps!, personal: workspace.personal };
}
