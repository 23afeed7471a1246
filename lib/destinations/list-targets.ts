import { requireMember } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { db } from "@/lib/platform/db";

/** Where messages can go, by name alone, for a filter. */
export async function listTargets(actor: Actor, workspaceId: number) {
  await requireMember(actor, workspaceId);
  const destinations = await db().destination.findMany({
    where: { workspaceId, channel: { not: "inbox" } },
    select: { id: true, target: true, label: true },
  });
  return destinations.map(({ id, target, label }) => ({ id, target: label ?? target }));
}
