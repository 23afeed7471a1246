import { userFor } from "@/lib/accounts/admit";
import { startSession } from "@/lib/accounts/sessions";
import { AppError } from "@/lib/errors";
import { now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { lookUpHash } from "@/lib/subscriptions/tokens";
import { lockWorkspace } from "./change-workspace";

async function openInvitation(token: unknown) {
  const invitation = await db().invitation.findFirst({
    where: { tokenHash: lookUpHash(token), expiresAt: { gt: now() } },
    include: { workspace: true },
  });
  if (!invitation) throw new AppError("token_not_found");
  return invitation;
}

/** Changes nothing, as mail scanners open links. */
export async function viewInvitation(token: unknown) {
  const { email, role, invitedBy, workspace } = await openInvitation(token);
  return { email, role, invitedBy, workspaceName: workspace.name };
}

/** The link proves the invited address, so it is that address's user who joins and gets a session, whoever is signed in. */
export async function acceptInvitation(token: unknown) {
  const { id, workspaceId, email, role } = await openInvitation(token);
  const userId = await db().$transaction(async (tx) => {
    await lockWorkspace(tx, workspaceId);
    const { count } = await tx.invitation.deleteMany({ where: { id } });
    if (!count) throw new AppError("token_not_found");
    const user = await userFor(tx, email);
    await tx.member.createMany({ data: { workspaceId, userId: user.id, role }, skipDuplicates: true });
    return user.id;
  });
  return { sessionId: await startSession(userId), next: `/dashboard/${workspaceId}/inbox` };
}
