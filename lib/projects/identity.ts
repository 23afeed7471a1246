// A project is one row whatever it is called: names move, and upstream's id stays.
import { moveRoundUps } from "@/lib/newsletters/posts/round-up";
import { sql, type Project, type Transaction } from "@/lib/platform/db";
import { makeDue } from "@/lib/scanning/make-due";
import { repositoryKey } from "@/lib/scanning/repository";
import { sourceOf } from "@/lib/sources";
import { updateFollowing } from "./following";
import { lockProject } from "./lock-project";

/** Gives a row to each that has none. It is not checked until it has a follower. */
export const addProjects = (tx: Transaction, projects: Pick<Project, "source" | "key" | "name" | "url">[]) =>
  tx.project.createMany({
    data: projects.map((project) => ({ ...project, host: sourceOf(project).hostOf?.(project.name) })),
    skipDuplicates: true,
  });

/** Takes a name away from any other row that still has it. That row finds its own name at its next check. */
export async function freeName(
  tx: Transaction,
  taker: Pick<Project, "source"> & { id?: number },
  name: string,
) {
  const taken = { source: taker.source, key: sourceOf(taker).keyOf(name) };
  await tx.formerName.deleteMany({ where: { repository: repositoryKey(taken) } });
  const holder = await lockProject(tx, taken);
  if (!holder || holder.id === taker.id) return;
  await tx.project.update({ where: { id: holder.id }, data: { key: `${holder.key} #${holder.id}` } });
  await makeDue(sql`id = ${holder.id}`, tx);
}

/** Moves a duplicate's subscriptions over. Whoever followed both keeps one, and the links of both. */
export async function absorbDuplicate(tx: Transaction, keptId: number, duplicateId: number) {
  const pairs = await tx.$queryRaw<{ winner: number; loser: number }[]>`
    SELECT (array_agg(id ORDER BY status = 'active' DESC, status = 'paused' DESC, "confirmedAt", id))[1] AS winner,
           (array_agg(id ORDER BY status = 'active' DESC, status = 'paused' DESC, "confirmedAt", id))[2] AS loser
    FROM "Subscription" WHERE "projectId" IN (${keptId}, ${duplicateId}) GROUP BY "destinationId" HAVING COUNT(*) = 2`;
  for (const { winner, loser } of pairs) {
    const move = { where: { subscriptionId: loser }, data: { subscriptionId: winner } };
    await tx.confirmation.updateMany(move);
    await tx.unsubscribeToken.updateMany(move);
    await tx.delivery.updateMany(move);
    await tx.subscription.delete({ where: { id: loser } });
  }
  await tx.subscription.updateMany({ where: { projectId: duplicateId }, data: { projectId: keptId } });
  await tx.dependency.updateMany({ where: { projectId: duplicateId }, data: { projectId: keptId } });
  await tx.formerName.updateMany({ where: { projectId: duplicateId }, data: { projectId: keptId } });
  await tx.$executeRaw`
    UPDATE "Installation" SET "listedProjects" = array_replace("listedProjects", ${duplicateId}::int, ${keptId}::int)`;
  await moveRoundUps(tx, duplicateId, keptId);
  await updateFollowing(tx, [duplicateId, keptId]);
}
