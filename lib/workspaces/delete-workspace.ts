import { z } from "zod";
import type { Actor } from "@/lib/accounts/actor";
import { releaseInstalls } from "@/lib/chat/installs/move-install";
import { invalidField } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import type { Transaction } from "@/lib/platform/db";
import { updateFollowing } from "@/lib/projects/following";
import { lockProjects } from "@/lib/projects/lock-project";
import { removeStacks } from "@/lib/stacks/remove-stacks";
import { changeWorkspace } from "./change-workspace";

export const workspaceDeletion = z
  .object({ confirm: z.string("Type the workspace's name.").trim().describe("The workspace's name.") })
  .meta({ example: { confirm: "Platform team" } });

/** Removes workspaces with all that is in them. Projects that nobody else follows stop being checked. */
export async function removeWorkspaces(tx: Transaction, ids: number[]) {
  // A linked bot is its chat team's too, so it goes on without the workspace.
  await releaseInstalls(tx, { workspaceId: { in: ids } });
  await removeStacks(tx, { workspaceId: { in: ids } });
  const subscriptions = await tx.subscription.findMany({
    where: { destination: { workspaceId: { in: ids } }, status: "active" },
    select: { projectId: true },
  });
  const projectIds = subscriptions.map(({ projectId }) => projectId);
  // Projects before destinations, which is the order in which a check takes them.
  await lockProjects(tx, projectIds);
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
