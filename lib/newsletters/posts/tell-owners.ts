import { queueUrgent } from "@/lib/delivery/queue-urgent";
import { ownDestination } from "@/lib/destinations/own-destination";
import { config } from "@/lib/platform/config";
import type { Post, Prisma, Transaction } from "@/lib/platform/db";

/** Mails that a post waits: to its author and its workspace's owners, or for a site's topic to the operators. */
export async function tellOwners(tx: Transaction, { id, topicId, authorId }: Post) {
  const { workspaceId } = await tx.topic.findUniqueOrThrow({ where: { id: topicId } });
  const where: Prisma.UserWhereInput = workspaceId
    ? { memberships: { some: { workspaceId, OR: [{ role: "owner" }, { userId: authorId ?? 0 }] } } }
    : { isOperator: true };
  const emails = (await tx.user.findMany({ where })).flatMap(({ email }) => email ?? []);
  for (const email of [...new Set(workspaceId ? emails : [...emails, ...config().ADMIN_EMAILS])].sort())
    await queueUrgent(tx, await ownDestination(tx, email), "postWaiting", id);
}
