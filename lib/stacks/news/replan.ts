// News that waits and has not been tried is judged again, by its stacks as they now are.
import type { Pace } from "@/lib/calendar/pace-schema";
import { cancelQueued } from "@/lib/delivery/cancel-queued";
import { planFor, type Plan } from "@/lib/pace/plan";
import { setPlans } from "@/lib/pace/retime";
import type { Prisma, Stack, Transaction } from "@/lib/platform/db";
import { rulesOf } from "@/lib/rules/stack-rule";
import { groupBy } from "@/lib/utils/group-by";
import { isAsked } from "../findings/tell-findings";
import { planInStack } from "./owe-news";

export const NOT_ASKED = "The stack has moved on, or no longer asks for it.";

const findWaiting = (tx: Transaction, where: Prisma.DeliveryWhereInput) =>
  tx.delivery.findMany({
    where: {
      ...where,
      status: "queued",
      kind: "event",
      attempts: 0,
      pressing: false,
      workspaceId: { not: null },
    },
    select: { id: true, eventId: true, destinationId: true, subscriptionId: true },
  });

/** Each event with its deliveries. `planIn` says when one of these stacks is to hear of it, or null for never. */
async function byEvent(
  tx: Transaction,
  waiting: Awaited<ReturnType<typeof findWaiting>>,
  stackIds: number[],
) {
  if (waiting.length === 0 || stackIds.length === 0) return [];
  const deliveries = groupBy(waiting, ({ eventId }) => eventId!);
  const events = await tx.event.findMany({
    where: { id: { in: [...deliveries.keys()] } },
    include: { project: true, release: { omit: { notes: true } }, finding: true },
  });
  const heard = await tx.dependency.findMany({
    where: {
      stackId: { in: stackIds },
      heard: true,
      projectId: { in: events.map(({ projectId }) => projectId) },
    },
  });
  const dependencies = groupBy(heard, ({ stackId, projectId }) => `${stackId} ${projectId}`);
  return events.map(({ id, project, release, finding, kind, at }) => ({
    at,
    deliveries: deliveries.get(id)!,
    planIn(stack: Pick<Stack, "id" | "rule" | "overrides" | "pace">) {
      const own = dependencies.get(`${stack.id} ${project.id}`) ?? [];
      if (!finding) return planInStack(stack, project, own, { kind, at, release: release ?? undefined });
      const asks = finding.stackId === stack.id && isAsked(rulesOf(stack)(finding), finding);
      return asks ? planFor(stack.pace as Pace, null) : null;
    },
  }));
}

/**
 * Cancels what is queued for some subscriptions. A destination is owed a release once, through one of them, so
 * what another of its stacks asks for passes to that one instead.
 */
export async function handOverOrCancel(
  tx: Transaction,
  where: Prisma.DeliveryWhereInput & { subscriptionId: number | { in: number[] } },
  reason: string,
) {
  const waiting = await findWaiting(tx, where);
  const destinationIds = [...new Set(waiting.map(({ destinationId }) => destinationId))];
  const heirs = await tx.subscription.findMany({
    where: { destinationId: { in: destinationIds }, projectId: null, status: "active" },
    include: { stack: { select: { id: true, rule: true, overrides: true, pace: true } } },
    orderBy: { id: "asc" },
  });
  const stackIds = heirs.map(({ stackId }) => stackId!);
  const passed = (await byEvent(tx, waiting, stackIds)).flatMap(({ at, deliveries, planIn }) =>
    deliveries.flatMap(({ id, destinationId, subscriptionId }) => {
      for (const heir of heirs) {
        const mayHear =
          heir.destinationId === destinationId && heir.id !== subscriptionId && heir.confirmedAt! <= at;
        const plan = mayHear && planIn(heir.stack!);
        if (plan) return { id, heirId: heir.id, plan };
      }
      return [];
    }),
  );
  for (const [subscriptionId, rows] of groupBy(passed, ({ heirId }) => heirId))
    await tx.delivery.updateMany({
      where: { id: { in: rows.map(({ id }) => id) } },
      data: { subscriptionId },
    });
  await setPlans(
    tx,
    passed.map(({ id, plan }) => ({ ids: [String(id)], plan })),
  );
  await cancelQueued(tx, where, reason);
}

/**
 * After a stack's dependencies or its settings changed, so that no digest tells of a version that is run by now.
 * Only new settings move what stays.
 */
export async function replan(tx: Transaction, stack: Stack, { retime }: { retime: boolean }) {
  const subscriptions = await tx.subscription.findMany({
    where: { stackId: stack.id },
    select: { id: true },
  });
  const subscriptionId = { in: subscriptions.map(({ id }) => id) };
  const kept: { ids: string[]; plan: Plan }[] = [];
  const dropped: bigint[] = [];
  for (const { deliveries, planIn } of await byEvent(tx, await findWaiting(tx, { subscriptionId }), [
    stack.id,
  ])) {
    const [ids, plan] = [deliveries.map(({ id }) => id), planIn(stack)];
    if (plan) kept.push({ ids: ids.map(String), plan });
    else dropped.push(...ids);
  }
  if (dropped.length) await handOverOrCancel(tx, { id: { in: dropped }, subscriptionId }, NOT_ASKED);
  if (retime) await setPlans(tx, kept);
}
