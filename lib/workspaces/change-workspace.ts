import { requireMember } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { AppError } from "@/lib/errors";
import { db, type Role, type Transaction } from "@/lib/platform/db";

/** Changes to who is in a workspace take turns on its row. */
export const lockWorkspace = (tx: Transaction, id: number) =>
  tx.$executeRaw`SELECT FROM "Workspace" WHERE id = ${id} FOR NO KEY UPDATE`;

type Membership = Awaited<ReturnType<typeof requireMember>>;

/** Checks the actor's role, and does the work with the workspace locked. */
export async function changeWorkspace<T>(
  actor: Actor,
  workspaceId: number,
  role: Role,
  work: (tx: Transaction, member: Membership) => Promise<T>,
) {
  const member = await requireMember(actor, workspaceId, role);
  return db().$transaction(async (tx) => {
    await lockWorkspace(tx, workspaceId);
    // Whoever had the turn before may have removed or demoted them.
    const where = { workspaceId, userId: member.userId, role: role === "owner" ? role : undefined };
    if (!(await tx.member.count({ where }))) throw new AppError("forbidden");
    return work(tx, member);
  });
}
