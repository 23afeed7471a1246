// The unsubscribe link of a digest. Holding its token is the authority.
import type { Actor } from "@/lib/accounts/actor";
import { cancelQueued, UNSUBSCRIBED } from "@/lib/delivery/cancel-queued";
import { endSubscriptions } from "@/lib/destinations/end-subscriptions";
import { AppError } from "@/lib/errors";
import { now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { startNow } from "@/lib/projects/following";
import { lockProjects } from "@/lib/projects/lock-project";
import { STANDING } from "@/lib/senders/senders";
import { activateAll, withParties } from "@/lib/subscriptions/activate";
import { requeuePlanned } from "@/lib/subscriptions/requeue-planned";
import { subjectName, withNames } from "@/lib/subscriptions/subject";
import { lookUpHash } from "@/lib/subscriptions/tokens";
import { canUndo, endSubscription, undoEnd } from "@/lib/subscriptions/unsubscribe";

/** Null when the token is no digest's. */
export const findDigestLink = (token: unknown) =>
  db().digestLink.findUnique({ where: { tokenHash: lookUpHash(token) }, include: { destination: true } });

type Link = NonNullable<Awaited<ReturnType<typeof findDigestLink>>>;

const mayUndoAll = ({ endedAt, destination }: Link) => canUndo({ status: "ended", endedAt, destination });

/** What its page shows: the stacks and projects that the mail named, and no others. It changes nothing. */
export async function viewDigestLink(token: unknown) {
  const link = await findDigestLink(token);
  if (!link) return null;
  const { destination, destinationId, subscriptionIds, endedAt } = link;
  const named = await db().subscription.findMany({
    where: { id: { in: subscriptionIds }, destinationId },
    include: withNames,
    orderBy: [{ stack: { name: "asc" } }, { project: { key: "asc" } }, { id: "asc" }],
  });
  const stopped =
    !!endedAt && !(await db().subscription.findFirst({ where: { destinationId, ...STANDING } }));
  return {
    email: destination.target,
    stopped,
    canUndo: mayUndoAll(link),
    projects: named.map((subscription) => ({
      id: subscription.id,
      name: subjectName(subscription),
      isStack: !subscription.project,
      subscribed: subscription.status === "active" || subscription.status === "paused",
      canUndo: canUndo({ ...subscription, destination }),
    })),
  };
}

/** Ends everything that the destination follows. A repeat changes nothing. */
export async function unsubscribeFromAll({ tokenHash, destinationId, endedAt: before }: Link) {
  await db().$transaction(async (tx) => {
    const endedAt = now();
    const ended = await endSubscriptions(tx, destinationId, endedAt);
    if (before && ended.length === 0) return;
    const pausedIds = ended.filter(({ status }) => status === "paused").map(({ id }) => id);
    await tx.digestLink.update({ where: { tokenHash }, data: { endedAt, pausedIds } });
    await tx.confirmation.deleteMany({ where: { subscription: { destinationId, endedAt } } });
    await cancelQueued(tx, { destinationId, kind: { in: ["event", "sample"] } }, UNSUBSCRIBED);
  });
}

/** Brings back what this link ended, and nothing that had ended before. */
export async function undoUnsubscribeFromAll(link: Link) {
  if (!mayUndoAll(link)) return;
  const { tokenHash, destinationId, destination, endedAt, pausedIds } = link;
  await db().$transaction(async (tx) => {
    const where = { destinationId, status: "ended" as const, endedAt };
    const find = () => tx.subscription.findMany({ where, select: { id: true, projectId: true } });
    await lockProjects(
      tx,
      (await find()).map(({ projectId }) => projectId),
    );
    await tx.subscription.updateMany({
      where: { ...where, id: { in: pausedIds } },
      data: { status: "paused", endedAt: null },
    });
    const active = await find();
    await activateAll(
      tx,
      active.map((each) => ({ ...each, target: destination.target })),
      startNow(),
    );
    await requeuePlanned(
      tx,
      active.map(({ id }) => id),
      endedAt!,
    );
    await tx.digestLink.update({ where: { tokenHash }, data: { endedAt: null } });
  });
}

/** Drops one of the stacks or projects that the mail named, or takes that back. */
export async function changeOneByLink(actor: Actor, token: unknown, change: "drop" | "keep", id: number) {
  const link = await findDigestLink(token);
  const subscription =
    link?.subscriptionIds.includes(id) &&
    (await db().subscription.findFirst({ where: { id, destinationId: link.destinationId }, ...withParties }));
  if (!subscription) throw new AppError("token_not_found");
  await (change === "drop" ? endSubscription(subscription) : undoEnd(actor, subscription));
}
