import { requireMember } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { invalidField } from "@/lib/errors";
import { db } from "@/lib/platform/db";
import { endSubscriptions } from "./end-subscriptions";
import { findDestination } from "./find-destination";
import { addressId } from "./own-destination";

/** Its subscriptions and its part of the log go with it. */
export async function removeDestination(actor: Actor, workspaceId: number, destinationId: number) {
  await requireMember(actor, workspaceId);
  const { channel, own, target } = await findDestination(workspaceId, destinationId);
  if (channel === "inbox") throw invalidField("destinationId", "The inbox cannot be removed.");
  if (own) throw invalidField("destinationId", "The address that you sign in with cannot be removed.");

  await db().$transaction(async (tx) => {
    await endSubscriptions(tx, destinationId);
    await tx.destination.deleteMany({ where: { id: destinationId } });
    if (channel !== "email") return;
    // Locked first, so that it is not deleted under a destination that is being made.
    const id = await addressId(tx, target);
    await tx.address.deleteMany({ where: { id, suppressedAt: null, destinations: { none: {} } } });
  });
}
