import { now } from "@/lib/platform/clock";
import type { Prisma, Transaction } from "@/lib/platform/db";
import { updateFollowing } from "@/lib/projects/following";
import { lockProjects } from "@/lib/projects/lock-project";
import { lockStacksAround } from "@/lib/stacks/lock-stacks";

/** Ends all of a destination's subscriptions, and stops checking what only they needed. Returns them as they were. */
export async function endSubscriptions(tx: Transaction, destinationId: number, endedAt = now()) {
  await lockStacksAround(tx, destinationId);
  const where: Prisma.SubscriptionWhereInput = { destinationId, status: { in: ["active", "paused"] } };
  const subscriptions = await tx.subscription.findMany({
    where,
    select: { id: true, projectId: true, status: true },
  });
  const projectIds = subscriptions.map(({ projectId }) => projectId);
  await lockProjects(tx, projectIds);
  await tx.subscription.updateMany({ where, data: { status: "ended", endedAt } });
  await updateFollowing(tx, projectIds);
  return subscriptions;
}
