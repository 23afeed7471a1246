import type { Actor } from "@/lib/accounts/actor";
import { maySignIn, userFor } from "@/lib/accounts/admit";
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

// An invitation lasts a week and gets forwarded, so it must not open an account that exists.
const mustSignIn = async (actor: Actor, email: string) =>
  !(actor.kind === "user" && !actor.key && actor.email === email) &&
  (await db().user.count({ where: { email } })) > 0;

/** Changes nothing, as mail scanners open links. */
export async function viewInvitation(actor: Actor, token: unknown) {
  const { email, role, invitedBy, workspace } = await openInvitation(token);
  return {
    email,
    role,
    invitedBy,
    workspaceName: workspace.name,
    mustSignIn: await mustSignIn(actor, email),
    signUpClosed: !(await maySignIn(email)),
  };
}

/** The link proves the invited address, so a newcomer gets an account and a session by it, whoever is signed in. */
export async function acceptInvitation(actor: Actor, token: unknown) {
  const { id, workspaceId, email, role } = await openInvitation(token);
  if ((await mustSignIn(actor, email)) || !(await maySignIn(email))) throw new AppError("forbidden");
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
