import { requireMember } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { invalidField } from "@/lib/errors";
import { db, sql } from "@/lib/platform/db";
import { endSubscriptions } from "./end-subscriptions";
import { findDestination } from "./find-destination";
import { forgetUnusedAddresses } from "./forget-addresses";

/** Its subscriptions and its part of the log go with it. */
export async function removeDestination(actor: Actor, workspaceId: number, destinationId: number) {
  await requireMember(actor, workspaceId);
  const { channel, own, target } = await findDestination(workspaceId, destinationId);
  if (channel === "inbox") throw invalidField("destinationId", "The inbox cannot be removed.");
  if (own) throw invalidField("destinationId", "The address that you sign in with cannot be removed.");

  await db().$transaction(async (tx) => {
    await endSubscriptions(tx, destinationId);
    await tx.destination.deleteMany({ where: { id: destinationId } });
    if (channel === "email") await forgetUnusedAddresses(tx, sql`email = ${target}`);
  });
}
