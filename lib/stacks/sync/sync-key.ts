import { randomBytes } from "node:crypto";
import { requireMember, requireUser } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { db } from "@/lib/platform/db";
import { hashToken } from "@/lib/platform/secrets";
import { requireStack } from "../find-stack";
import { syncCommand } from "./command";
import type { Preview, SyncKey } from "./replies";

/** Keys are the owners' to manage, as one goes on working when its maker has left. */
async function requireOwnStack(actor: Actor, workspaceId: number, stackId: number) {
  const { stack } = await requireStack(actor, workspaceId, stackId);
  await requireMember(actor, workspaceId, "owner");
  return stack;
}

/** The key that it had stops working. */
export async function makeSyncKey(actor: Actor, workspaceId: number, stackId: number): Promise<SyncKey> {
  const { files } = await requireOwnStack(actor, workspaceId, stackId);
  requireUser(actor);
  const key = `sbs_${randomBytes(32).toString("hex")}`;
  await db().stack.updateMany({ where: { id: stackId }, data: { syncKeyHash: hashToken(key) } });
  return { key, command: syncCommand((files as Preview["files"]).map(({ path }) => path)) };
}

export async function removeSyncKey(actor: Actor, workspaceId: number, stackId: number) {
  await requireOwnStack(actor, workspaceId, stackId);
  await db().stack.updateMany({ where: { id: stackId }, data: { syncKeyHash: null } });
}
