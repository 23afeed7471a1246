import type { Actor } from "@/lib/accounts/actor";
import { coolingDiffers, retimeSubscriptions } from "@/lib/pace/retime";
import { db, type Destination, type Project, type Subscription, type Transaction } from "@/lib/platform/db";
import { hashToken } from "@/lib/platform/secrets";
import { startNow, updateFollowing, type Start } from "@/lib/projects/following";
import { lockProjects } from "@/lib/projects/lock-project";
import { takeBaseline } from "@/lib/projects/take-baseline";
import type { Rule } from "@/lib/rules/schema";
import { unsubscribeToken } from "./tokens";

export type FullSubscription = Subscription & { project: Project | null; destination: Destination };

export const withParties = { include: { project: true, destination: true } } as const;

/** Makes a subscription active from this second, provided that `consent`, asked under the lock, agrees. */
export async function activate(
  actor: Actor,
  { id, projectId, project, destination }: FullSubscription,
  rule: Rule,
  consent: (tx: Transaction) => Promise<boolean>,
) {
  const start = project ? await takeBaseline(actor, project, rule) : startNow();
  await db().$transaction(async (tx) => {
    await lockProjects(tx, [projectId]);
    if (!(await consent(tx))) return;
    const recooled = await coolingDiffers(tx, [id], rule);
    await activateAll(tx, [{ id, projectId, target: destination.target }], start, rule);
    await retimeSubscriptions(tx, recooled);
  });
}

/** A subscription, with its destination's target. */
export type Addressed = Pick<Subscription, "id" | "projectId"> & Pick<Destination, "target">;

/** Stores the unsubscribe links that these subscriptions' mails will carry. */
export function addUnsubscribeLinks(tx: Transaction, subscriptions: Addressed[]) {
  const hashes = subscriptions.map(({ id, target }) =>
    hashToken(unsubscribeToken(id, target)).toString("hex"),
  );
  return tx.$executeRaw`
    INSERT INTO "UnsubscribeToken" SELECT decode(hash, 'hex'), id
    FROM unnest(${hashes}::text[], ${subscriptions.map(({ id }) => id)}::int[]) AS given(hash, id) ON CONFLICT DO NOTHING`;
}

/** The caller has locked their projects. Without a rule, each keeps its own. */
export async function activateAll(tx: Transaction, subscriptions: Addressed[], start: Start, rule?: Rule) {
  await addUnsubscribeLinks(tx, subscriptions);
  await tx.$executeRaw`
    UPDATE "Subscription" SET status = 'active', "endedAt" = NULL, rule = COALESCE(${rule ? JSON.stringify(rule) : null}::jsonb, rule),
      "firstConfirmedAt" = CASE status WHEN 'active' THEN "firstConfirmedAt" WHEN 'paused' THEN COALESCE("firstConfirmedAt", "confirmedAt") END,
      "confirmedAt" = CASE status WHEN 'active' THEN "confirmedAt" ELSE ${start.at} END
    WHERE id = ANY(${subscriptions.map(({ id }) => id)}::int[])`;
  await updateFollowing(
    tx,
    subscriptions.map(({ projectId }) => projectId),
    start,
  );
}
