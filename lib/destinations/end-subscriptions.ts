import { now } from "@/lib/platform/clock";
import type { Prisma, Transaction } from "@/lib/platform/db";
import { updateFollowing } from "@/lib/projects/following";
import { lockProjects } from "@/lib/projects/lock-project";

/** Ends all of a destination's subscriptions, and stops checking what only they needed. */
export async function endSubscriptions(tx: Transaction, destinationId: number) {
  const where: Prisma.SubscriptionWhereInput = { destinationId, status: { in: ["active", "paused"] } };
  const subscriptions = await tx.subscription.findMany({ where, select: { projectId: true } });
  const projectIds = subscriptions.map(({ projectId }) => projectId);
  await lockProjects(tx, projectIds);
  await tx.subscription.updateMany({ where, data: { status: "ended", endedAt: now() } });
  await updateFollowing(tx, projectIds);
}
