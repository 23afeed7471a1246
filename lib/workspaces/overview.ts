import { requireMember, requireUser } from "@/lib/accounts/access";
import { isOperator, type Actor } from "@/lib/accounts/actor";
import { db } from "@/lib/platform/db";
import { siteSettings } from "@/lib/site/settings";

/** The user's workspaces, the personal one first. */
export async function ownWorkspaces(actor: Actor) {
  const { userId } = requireUser(actor);
  return db().workspace.findMany({
    where: { members: { some: { userId } } },
    select: { id: true, name: true },
    orderBy: [{ personal: "desc" }, { name: "asc" }],
  });
}

/** What surrounds every page of a workspace. */
export async function viewOverview(actor: Actor, workspaceId: number) {
  const { user, workspace, role } = await requireMember(actor, workspaceId);
  const [workspaces, { siteName }] = await Promise.all([ownWorkspaces(actor), siteSettings()]);
  return {
    siteName,
    user: {
      id: user.id,
      email: user.email,
      name: user.name,
      timeZone: user.timeZone,
      isOperator: isOperator(actor),
    },
    workspace: {
      id: workspace.id,
      name: workspace.name,
      personal: workspace.personal,
      newsletters: workspace.newsletters,
      role,
    },
    workspaces,
  };
}

export type Overview = Awaited<ReturnType<typeof viewOverview>>;
