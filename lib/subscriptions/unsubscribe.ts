import type { Actor } from "@/lib/accounts/actor";
import { cancelQueued, UNSUBSCRIBED } from "@/lib/delivery/cancel-queued";
import { AppError } from "@/lib/errors";
import { DAY, msSince, now } from "@/lib/platform/clock";
import { db, sql } from "@/lib/platform/db";
import { updateFollowing } from "@/lib/projects/following";
import { lockProjects } from "@/lib/projects/lock-project";
import { isUnlisted } from "@/lib/sources";
import type { Rule } from "@/lib/rules/schema";
import { handOverOrCancel } from "@/lib/stacks/news/replan";
import { lockStacks } from "@/lib/stacks/lock-stacks";
import { activate, withParties, type FullSubscription } from "./activate";
import { requeuePlanned } from "./requeue-planned";
import { subjectName, withNames } from "./subject";
import { lookUpHash } from "./tokens";

// Mail gets forwarded, so an old link must not be able to sign its owner up again.
export const UNDO_WITHIN = DAY;

export const canUndo = ({
  status,
  endedAt,
  destination,
}: Pick<FullSubscription, "status" | "endedAt" | "destination">) =>
  status !== "active" &&
  !!endedAt &&
  msSince(endedAt) < UNDO_WITHIN &&
  (destination.own || !!destination.verifiedAt);

async function findByToken(token: unknown) {
  const row = await db().unsubscribeToken.findUnique({
    where: { tokenHash: lookUpHash(token) },
    include: { subscription: { include: { ...withParties.include, stack: withNames.stack } } },
  });
  if (!row) throw new AppError("token_not_found");
  return row.subscription;
}

/** What the unsubscribe page shows. It changes nothing. */
export async function viewUnsubscription(token: unknown) {
  const subscription = await findByToken(token);
  const { project } = subscription;
  return {
    email: subscription.destination.target,
    name: subjectName(subscription),
    isStack: !project,
    /** Set where the public form can subscribe to it. */
    publicSource: project && !isUnlisted(project) ? project.source : null,
    subscribed: subscription.status === "active" || subscription.status === "paused",
    /** Otherwise a workspace chose the rule, and the public form would only add a second subscription. */
    isOwn: subscription.destination.own,
    canUndo: canUndo(subscription),
  };
}

/** Holding the token is the authority. A repeat succeeds and changes nothing. */
export const unsubscribe = async (token: unknown) => endSubscription(await findByToken(token));

export async function endSubscription({ id, projectId, stackId }: FullSubscription) {
  await db().$transaction(async (tx) => {
    await (stackId ? lockStacks(tx, sql`id = ${stackId}`) : lockProjects(tx, [projectId]));
    const ended = await tx.subscription.updateMany({
      where: { id, status: { in: ["active", "paused"] } },
      data: { status: "ended", endedAt: now() },
    });
    if (ended.count === 0) return;
    await tx.confirmation.deleteMany({ where: { subscriptionId: id } });
    // Whoever drops a project wants no more of it for now, but a stack's packages may be another's too.
    await (projectId ? cancelQueued : handOverOrCancel)(tx, { subscriptionId: id }, UNSUBSCRIBED);
    await updateFollowing(tx, projectId);
  });
}

export const undoUnsubscribe = async (actor: Actor, token: unknown) =>
  undoEnd(actor, await findByToken(token));

export async function undoEnd(actor: Actor, subscription: FullSubscription) {
  if (!canUndo(subscription)) return;
  await activate(actor, subscription, subscription.rule as Rule, async (tx) => {
    await requeuePlanned(tx, [subscription.id], subscription.endedAt!);
    return true;
  });
}
