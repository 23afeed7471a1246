import { z } from "zod";
import type { Actor } from "@/lib/accounts/actor";
import { releaseInstalls } from "@/lib/chat/installs/move-install";
import { invalidField } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { sql, type Transaction } from "@/lib/platform/db";
import { updateFollowing } from "@/lib/projects/following";
import { lockProjects } from "@/lib/projects/lock-project";
import { lockStacksIn } from "@/lib/stacks/lock-stacks";
import { removeStacks } from "@/lib/stacks/remove-stacks";
import { changeWorkspace } from "./change-workspace";

export const workspaceDeletion = z
  .object({ confirm: z.string("Type the workspace's name.").trim().describe("The workspace's name.") })
  .meta({ example: { confirm: "Platform team" } });

/** Removes workspaces with all that is in them. Projects that nobody else follows stop being checked. */
export async function removeWorkspaces(tx: Transaction, ids: number[]) {
  await lockStacksIn(tx, sql`${ids}::int[]`);
  // All the projects at once, and before destinations, which is the order in which a check takes them.
  const followed = await tx.$queryRaw<{ projectId: number | null }[]>`
    SELECT "projectId" FROM "Subscription" JOIN "Destination" destination ON destination.id = "destinationId"
    WHERE "workspaceId" = ANY(${ids}::int[]) AND status = 'active'
    UNION SELECT "projectId" FROM "Dependency" JOIN "Stack" stack ON stack.id = "stackId" WHERE "workspaceId" = ANY(${ids}::int[])`;
  const projectIds = followed.map(({ projectId }) => projectId);
  await lockProjects(tx, projectIds);
  // A linked bot is its chat team's too, so it goes on without the workspace.
  await releaseInstalls(tx, { workspaceId: { in: ids } });
  await removeStacks(tx, { workspaceId: { in: ids } });
  await tx.readMark.deleteMany({ where: { workspaceId: { in: ids } } });
  await tx.workspace.deleteMany({ where: { id: { in: ids } } });
  await updateFollowing(tx, projectIds);
}

export const deleteWorkspace = (actor: Actor, workspaceId: number, input: unknown) =>
  changeWorkspace(actor, workspaceId, "owner", async (tx, { workspace }) => {
    const { confirm } = validate(workspaceDeletion, input);
    if (workspace.personal) throw invalidField("confirm", "A personal workspace goes only with its account.");
    if (confirm !== workspace.name) throw invalidField("confirm", `Type "${workspace.name}".`);
    await removeWorkspaces(tx, [workspaceId]);
  });
