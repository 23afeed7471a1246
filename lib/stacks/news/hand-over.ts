import { setPlans } from "@/lib/pace/retime";
import type { Prisma, Transaction } from "@/lib/platform/db";
import { groupBy } from "@/lib/utils/group-by";
import { planInStack } from "./owe-news";

/**
 * A destination is owed a release once, through one subscription. Before that one gives it up, this passes
 * what waits to another of the destination's stacks that asks for it too.
 */
export async function handOver(tx: Transaction, where: Prisma.DeliveryWhereInput) {
  const waiting = await tx.delivery.findMany({
    where: { ...where, status: "queued", kind: "event", attempts: 0, workspaceId: { not: null } },
    select: { id: true, eventId: true, destinationId: true, subscriptionId: true },
  });
  if (waiting.length === 0) return;
  const destinationIds = [...new Set(waiting.map(({ destinationId }) => destinationId))];
  const heirs = await tx.subscription.findMany({
    where: { destinationId: { in: destinationIds }, projectId: null, status: "active" },
    include: { stack: { select: { rule: true, overrides: true, pace: true } } },
    orderBy: { id: "asc" },
  });
  if (heirs.length === 0) return;
  const byEvent = groupBy(waiting, ({ eventId }) => eventId!);
  const heard = { heard: true, stackId: { in: heirs.flatMap(({ stackId }) => stackId ?? []) } };
  const events = await tx.event.findMany({
    where: { id: { in: [...byEvent.keys()] }, findingId: null },
    include: { project: { include: { dependencies: { where: heard } } }, release: { omit: { notes: true } } },
  });

  const passed = events.flatMap(({ id: eventId, project, kind, at, release }) =>
    byEvent.get(eventId)!.flatMap(({ id, destinationId, subscriptionId }) =>
      heirs
        .filter(
          (heir) =>
            heir.destinationId === destinationId && heir.id !== subscriptionId && heir.confirmedAt! <= at,
        )
        .flatMap(({ id: heirId, stackId, stack }) => {
          const own = project.dependencies.filter((dependency) => dependency.stackId === stackId);
          const plan = planInStack(stack!, project, own, { kind, at, release: release ?? undefined });
          return plan ? { id, heirId, plan } : [];
        })
        .slice(0, 1),
    ),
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
}
