import { cancelQueued } from "@/lib/delivery/cancel-queued";
import type { Transaction } from "@/lib/platform/db";
import { lockStacksAround } from "@/lib/stacks/lock-stacks";
import { endSubscriptions } from "./end-subscriptions";

/** The destination hears nothing more until it is verified again. */
export async function endConsent(tx: Transaction, id: number) {
  await lockStacksAround(tx, id);
  await tx.destination.updateMany({ where: { id }, data: { verifiedAt: null } });
  await endSubscriptions(tx, id);
  await cancelQueued(tx, { destinationId: id }, "The recipient withdrew.");
}

/** A member's own address was verified by their being one, and has no link to withdraw by. That ends as they leave. */
export async function endConsentOfMember(tx: Transaction, email: string, workspaceId?: number) {
  const where = {
    address: { email },
    workspaceId,
    own: false,
    verifyTokenHash: null,
    verifiedAt: { not: null },
  };
  for (const { id } of await tx.destination.findMany({ where })) await endConsent(tx, id);
}
