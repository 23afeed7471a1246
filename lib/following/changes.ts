// What can be done to subscriptions whose projects are locked. Each returns how many it changed.
import { cancelQueued } from "@/lib/delivery/cancel-queued";
import { coolingDiffers, retimeSubscriptions } from "@/lib/pace/retime";
import { now } from "@/lib/platform/clock";
import type { Destination, Subscription, Transaction } from "@/lib/platform/db";
import { updateFollowing, type Start } from "@/lib/projects/following";
import type { Rule } from "@/lib/rules/schema";
import { handOverOrCancel } from "@/lib/stacks/news/replan";
import { activateAll, addUnsubscribeLinks, type Addressed } from "@/lib/subscriptions/activate";

export type Chosen = Addressed & Pick<Subscription, "destinationId" | "status"> & { projectId: number };

const among = (chosen: Chosen[]) => ({ in: chosen.map(({ id }) => id) });
const projectsOf = (chosen: Chosen[]) => chosen.map(({ projectId }) => projectId);

export async function changeRule(tx: Transaction, chosen: Chosen[], rule: Rule) {
  const recooled = await coolingDiffers(tx, among(chosen).in, rule);
  await tx.subscription.updateMany({ where: { id: among(chosen) }, data: { rule } });
  await retimeSubscriptions(tx, recooled);
  await updateFollowing(tx, projectsOf(chosen));
  return chosen.length;
}

export async function pause(tx: Transaction, chosen: Chosen[]) {
  const active = chosen.filter(({ status }) => status === "active");
  await tx.subscription.updateMany({ where: { id: among(active) }, data: { status: "paused" } });
  await handOverOrCancel(
    tx,
    { subscriptionId: among(active), kind: "event" },
    "The subscription was paused.",
  );
  await updateFollowing(tx, projectsOf(active));
  return active.length;
}

export async function resume(tx: Transaction, chosen: Chosen[], start: Start) {
  const paused = chosen.filter(({ status }) => status === "paused");
  await activateAll(tx, paused, start);
  return paused.length;
}

export async function remove(tx: Transaction, chosen: Chosen[]) {
  await handOverOrCancel(tx, { subscriptionId: among(chosen) }, "The subscription was deleted.");
  await tx.subscription.deleteMany({ where: { id: among(chosen) } });
  await updateFollowing(tx, projectsOf(chosen));
  return chosen.length;
}

/** Leaves alone those whose project the new destination has already, or has unsubscribed from. */
export async function move(
  tx: Transaction,
  chosen: Chosen[],
  { id: destinationId, channel, target, heldUntil }: Destination,
) {
  const there = { destinationId, projectId: { in: projectsOf(chosen) } };
  await tx.subscription.deleteMany({ where: { ...there, status: "pending", endedAt: null } });
  const existing = await tx.subscription.findMany({ where: there, select: { projectId: true } });
  const taken = new Set(existing.map(({ projectId }) => projectId));
  const moving = chosen.filter(({ projectId }) => !taken.has(projectId) && taken.add(projectId));

  // Links in the old address's mail must not reach the new one's subscription.
  const where = { subscriptionId: among(moving) };
  await tx.unsubscribeToken.deleteMany({ where });
  await tx.confirmation.deleteMany({ where });
  // Alerts that are waiting go along and start afresh, as people often move because the old address is stuck.
  await tx.$executeRaw`
    UPDATE "Delivery" waiting SET "destinationId" = ${destinationId}, channel = ${channel},
      attempts = 0, "lastError" = NULL, "providerId" = NULL, "dueAt" = GREATEST(${now()}, ${heldUntil}::timestamp)
    WHERE "subscriptionId" = ANY(${among(moving).in}::int[]) AND status = 'queued' AND kind = 'event' AND ${channel} <> 'inbox'
      AND NOT EXISTS (SELECT FROM "Delivery" WHERE "destinationId" = ${destinationId} AND key = waiting.key)`;
  await cancelQueued(
    tx,
    { ...where, destinationId: { not: destinationId } },
    "The subscription was moved to another destination.",
  );
  await tx.subscription.updateMany({ where: { id: among(moving) }, data: { destinationId } });
  await retimeSubscriptions(tx, among(moving).in);
  await addUnsubscribeLinks(
    tx,
    moving.map((each) => ({ ...each, target })),
  );
  return moving.length;
}
