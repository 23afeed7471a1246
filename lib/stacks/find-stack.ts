import { requireMember } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { AppError } from "@/lib/errors";
import { db, type Stack, type Transaction } from "@/lib/platform/db";

/** A stack of a workspace of which the actor is a member. */
export async function requireStack(actor: Actor, workspaceId: number, stackId: number) {
  const member = await requireMember(actor, workspaceId);
  const stack = await db().stack.findFirst({ where: { id: stackId, workspaceId } });
  if (!stack) throw new AppError("not_found");
  return { member, stack };
}

/**
 * Does `change` while nothing else changes the stack, or answers null if it is gone. Whoever goes on to change
 * dependencies locks their projects first, as a check does.
 */
export function withStack<Result>(id: number, change: (tx: Transaction, stack: Stack) => Promise<Result>) {
  return db().$transaction(async (tx) => {
    const [stack] = await tx.$queryRaw<Stack[]>`SELECT * FROM "Stack" WHERE id = ${id} FOR NO KEY UPDATE`;
    return stack ? change(tx, stack) : null;
  });
}
