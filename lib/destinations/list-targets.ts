import { requireMember } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { db } from "@/lib/platform/db";

/** Where messages can go, by name alone, for a filter. */
export async function listTargets(actor: Actor, workspaceId: number) {
  await requireMember(actor, workspaceId);
  return db().destination.findMany({
    where: { workspaceId, channel: { not: "inbox" } },
    select: { id: true, target: true },
  });
}
