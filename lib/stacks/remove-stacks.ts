import { sql, type Prisma, type Transaction } from "@/lib/platform/db";
import { updateFollowing } from "@/lib/projects/following";
import { lockProjects } from "@/lib/projects/lock-project";
import { handOverOrCancel } from "./news/replan";
import { lockStacks } from "./lock-stacks";

/** Removes stacks with all that is in them. Projects that nobody else follows stop being checked. Their jobs end by themselves. */
export async function removeStacks(tx: Transaction, where: Prisma.StackWhereInput) {
  const ids = (await tx.stack.findMany({ where, select: { id: true } })).map(({ id }) => id);
  if (ids.length === 0) return;
  await lockStacks(tx, sql`id = ANY(${ids}::int[])`);
  const rows = await tx.$queryRaw<{ projectId: number | null }[]>`
    SELECT DISTINCT "projectId" FROM "Dependency" WHERE "stackId" = ANY(${ids}::int[])`;
  const projectIds = rows.map(({ projectId }) => projectId);
  await lockProjects(tx, projectIds);
  const subscriptions = await tx.subscription.findMany({
    where: { stackId: { in: ids } },
    select: { id: true },
  });
  const theirs = { subscriptionId: { in: subscriptions.map(({ id }) => id) } };
  await handOverOrCancel(tx, theirs, "The stack was deleted.");
  await tx.stack.deleteMany({ where: { id: { in: ids } } });
  await updateFollowing(tx, projectIds);
}
