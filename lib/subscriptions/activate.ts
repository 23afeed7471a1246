import type { Actor } from "@/lib/accounts/actor";
import { floorTo, now, SECOND } from "@/lib/platform/clock";
import { db, type Destination, type Project, type Subscription, type Transaction } from "@/lib/platform/db";
import { hashToken } from "@/lib/platform/secrets";
import { updateFollowing } from "@/lib/projects/following";
import { lockProject } from "@/lib/projects/lock-project";
import { takeBaseline } from "@/lib/projects/take-baseline";
import type { Rule } from "@/lib/rules/schema";
import { unsubscribeToken } from "./tokens";

export type FullSubscription = Subscription & { project: Project; destination: Destination };

export const withParties = { include: { project: true, destination: true } } as const;

/** Makes a subscription active from this second, provided that `consent`, asked under the lock, agrees. */
export async function activate(
  actor: Actor,
  { id, project, destination }: FullSubscription,
  rule: Rule,
  consent: (tx: Transaction) => Promise<boolean>,
) {
  const at = floorTo(now(), SECOND);
  const baselined = await takeBaseline(actor, project, rule);
  await db().$transaction(async (tx) => {
    await lockProject(tx, { id: project.id });
    if (!(await consent(tx))) return;
    await tx.$executeRaw`
      WITH token AS (
        INSERT INTO "UnsubscribeToken" VALUES (${hashToken(unsubscribeToken(id, destination.target))}, ${id}) ON CONFLICT DO NOTHING
      )
      UPDATE "Subscription" SET status = 'active', rule = ${JSON.stringify(rule)}::jsonb, "endedAt" = NULL,
        "confirmedAt" = CASE status WHEN 'active' THEN "confirmedAt" ELSE ${at} END
      WHERE id = ${id}`;
    await updateFollowing(tx, project.id, { at, baselined });
  });
}
