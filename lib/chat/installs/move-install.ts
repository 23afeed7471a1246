import { cancelQueued } from "@/lib/delivery/cancel-queued";
import { invalidField } from "@/lib/errors";
import type { Transaction } from "@/lib/platform/db";
import { addOwnWorkspace, lockInstall } from "./install";

/** Stacks stay with their workspace, and nothing of them may show in another's log. */
async function leaveStacks(tx: Transaction, installId: number) {
  const where = { destination: { installId }, stackId: { not: null } };
  const subscriptions = await tx.subscription.findMany({ where, select: { id: true } });
  const theirs = { subscriptionId: { in: subscriptions.map(({ id }) => id) } };
  await cancelQueued(tx, theirs, "The channel left the stack's workspace.");
  await tx.delivery.updateMany({ where: theirs, data: { workspaceId: null } });
  await tx.subscription.deleteMany({ where });
}

/** Its channels go along, with the projects that they follow and their log. */
export async function moveInstall(tx: Transaction, installId: number, workspaceId: number) {
  const { workspaceId: from, channel } = await lockInstall(tx, installId);
  if (from === workspaceId) return;
  const targets = (await tx.destination.findMany({ where: { installId } })).map(({ target }) => target);
  const shared = await tx.destination.findFirst({ where: { workspaceId, channel, target: { in: targets } } });
  if (shared) throw invalidField("token", `Both have ${shared.label}. Remove it from this workspace first.`);

  await leaveStacks(tx, installId);
  await tx.chatInstall.update({ where: { id: installId }, data: { workspaceId } });
  await tx.destination.updateMany({ where: { installId }, data: { workspaceId } });
  await tx.delivery.updateMany({
    where: { workspaceId: from, destination: { installId } },
    data: { workspaceId },
  });
  await tx.workspace.deleteMany({ where: { id: from, members: { none: {} } } });
}

/** The bots go on posting and taking commands, each in a workspace of its own. */
export async function releaseInstalls(
  tx: Transaction,
  where: { id: number } | { workspaceId: { in: number[] } },
) {
  const linked = await tx.chatInstall.findMany({ where: { ...where, workspace: { members: { some: {} } } } });
  for (const { id, name } of linked) await moveInstall(tx, id, await addOwnWorkspace(tx, name));
}
