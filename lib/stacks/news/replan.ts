import type { Pace } from "@/lib/calendar/pace-schema";
import { cancelQueued } from "@/lib/delivery/cancel-queued";
import { planFor, type Plan } from "@/lib/pace/plan";
import { setPlans } from "@/lib/pace/retime";
import type { Stack, Transaction } from "@/lib/platform/db";
import { rulesOf } from "@/lib/rules/stack-rule";
import { groupBy } from "@/lib/utils/group-by";
import { isAsked } from "../findings/tell-findings";
import { handOver } from "./hand-over";
import { planInStack } from "./owe-news";

export const NOT_ASKED = "The stack has moved on, or no longer asks for it.";

/**
 * Judges again what waits for a stack's digest, after its dependencies or its settings changed, so that no digest
 * tells of a version that is run by now. Only new settings move what stays.
 */
export async function replan(tx: Transaction, stack: Stack, { retime }: { retime: boolean }) {
  const subscriptions = await tx.subscription.findMany({
    where: { stackId: stack.id },
    select: { id: true },
  });
  const subscriptionId = { in: subscriptions.map(({ id }) => id) };
  const waiting = await tx.delivery.findMany({
    where: { subscriptionId, status: "queued", kind: "event", attempts: 0, pressing: false },
    select: { id: true, eventId: true },
  });
  if (waiting.length === 0) return;
  const byEvent = groupBy(waiting, ({ eventId }) => eventId!);
  const events = await tx.event.findMany({
    where: { id: { in: [...byEvent.keys()] } },
    include: { project: true, release: { omit: { notes: true } }, finding: true },
  });
  const heard = await tx.dependency.findMany({
    where: { stackId: stack.id, heard: true, projectId: { in: events.map(({ projectId }) => projectId) } },
  });
  const byProject = groupBy(heard, ({ projectId }) => projectId);
  const ruleOf = rulesOf(stack);

  const kept: { ids: string[]; plan: Plan }[] = [];
  const dropped: bigint[] = [];
  for (const { id, project, release, finding, kind, at } of events) {
    const ids = byEvent.get(id)!.map(({ id }) => id);
    const plan = finding
      ? isAsked(ruleOf(finding), finding) && planFor(stack.pace as Pace, null)
      : planInStack(stack, project, byProject.get(project.id) ?? [], {
          kind,
          at,
          release: release ?? undefined,
        });
    if (plan) kept.push({ ids: ids.map(String), plan });
    else dropped.push(...ids);
  }
  if (dropped.length) {
    await handOver(tx, { id: { in: dropped } });
    await cancelQueued(tx, { id: { in: dropped }, subscriptionId }, NOT_ASKED);
  }
  if (retime) await setPlans(tx, kept);
}
