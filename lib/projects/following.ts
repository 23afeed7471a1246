import { now } from "@/lib/platform/clock";
import type { Project, Transaction } from "@/lib/platform/db";
import type { Rule } from "@/lib/rules/schema";
import { lockProject } from "./lock-project";

/** What a rule needs a check to read beyond releases. */
export const needsOf = (rule: Rule) => ({
  wantsTags: !!(rule.tags || rule.rolling),
  wantsRebuilds: !!rule.rolling,
});

/**
 * Starts, stops or adjusts the checking of a project after its subscriptions changed.
 * `start` says from when a first follower listens, and whether the baseline was just taken.
 */
export async function updateFollowing(
  tx: Transaction,
  projectId: number,
  start = { at: now(), baselined: false },
) {
  const project = (await lockProject(tx, { id: projectId }))!;
  const [needs] = await tx.$queryRaw<Record<"followed" | "tags" | "rolling", boolean>[]>`
    WITH active AS NOT MATERIALIZED (SELECT rule FROM "Subscription" WHERE "projectId" = ${projectId} AND status = 'active')
    SELECT EXISTS (SELECT FROM active) AS followed,
      EXISTS (SELECT FROM active WHERE rule <> '{}' AND rule @> '{"tags": true}') AS tags,
      EXISTS (SELECT FROM active WHERE rule <> '{}' AND rule @> '{"rolling": true}') AS rolling`;
  const wants = needsOf(needs!);
  const update = (data: Partial<Omit<Project, "cursor">>) =>
    tx.project.update({ where: { id: projectId }, data });

  // Revisions that nobody keeps current would later pass for rebuilds.
  if (project.wantsRebuilds && !wants.wantsRebuilds) {
    await tx.release.updateMany({ where: { projectId, revision: { not: null } }, data: { revision: null } });
  }
  if (!needs!.followed) {
    await update({ ...wants, followedSince: null, baselined: false, dueAt: null, leaseToken: null });
  } else if (!project.followedSince) {
    await update({ ...wants, followedSince: start.at, baselined: start.baselined, dueAt: now() });
  } else if (wants.wantsTags !== project.wantsTags || wants.wantsRebuilds !== project.wantsRebuilds) {
    await update({ ...wants, thoroughCheckAt: now(), dueAt: now(), leaseToken: null });
  }
}
