// Holding the mailed token is the authority, both to agree and to withdraw.
import { AppError } from "@/lib/errors";
import { now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { lookUpHash } from "@/lib/subscriptions/tokens";
import { endConsent } from "./end-consent";

async function findByToken(token: unknown) {
  const destination = await db().destination.findFirst({
    where: { verifyTokenHash: lookUpHash(token) },
    include: {
      workspace: { include: { members: { where: { role: "owner" }, include: { user: true }, take: 1 } } },
    },
  });
  if (!destination?.workspace) throw new AppError("token_not_found");
  return { ...destination, workspace: destination.workspace };
}

/** What the page shows. It changes nothing. Anyone can name a workspace anything, so its owner is named too. */
export async function viewVerification(token: unknown) {
  const { target, verifiedAt, workspace } = await findByToken(token);
  return {
    email: target,
    workspace: workspace.name,
    owner: workspace.members[0]?.user.email ?? null,
    verified: !!verifiedAt,
  };
}

export async function verifyDestination(token: unknown) {
  const { id, workspaceId } = await findByToken(token);
  await db().$transaction([
    // Agreeing again is new consent, so what ended with the last one may be followed afresh.
    db().subscription.deleteMany({ where: { status: "ended", destination: { id, verifiedAt: null } } }),
    db().destination.updateMany({ where: { id, verifiedAt: null }, data: { verifiedAt: now() } }),
    db().delivery.updateMany({ where: { destinationId: id, kind: "verification" }, data: { workspaceId } }),
  ]);
}

export async function withdrawConsent(token: unknown) {
  const { id } = await findByToken(token);
  await db().$transaction((tx) => endConsent(tx, id));
}
