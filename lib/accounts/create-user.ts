import { now } from "@/lib/platform/clock";
import type { Transaction, User } from "@/lib/platform/db";
import { ownDestination } from "@/lib/destinations/own-destination";
import { addWorkspace } from "@/lib/workspaces/add-workspace";

/** A user with their personal workspace. What their address followed on the public page is in it. */
export async function createUser(
  tx: Transaction,
  given: Pick<User, "email"> & Partial<Pick<User, "name" | "isOperator">>,
) {
  const user = await tx.user.create({ data: { ...given, createdAt: now() } });
  const { id: workspaceId } = await addWorkspace(tx, user.id, { name: "Personal", personal: true });
  if (user.email) {
    const id = await ownDestination(tx, user.email);
    await tx.destination.update({ where: { id }, data: { workspaceId, verifiedAt: now() } });
    await tx.delivery.updateMany({ where: { destinationId: id }, data: { workspaceId } });
  }
  return { user, workspaceId };
}
