import { z } from "zod";
import { requireMember } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { AppError } from "@/lib/errors";
import { db, sql } from "@/lib/platform/db";
import { deliveryKey } from "@/lib/scanning/delivery-key";
import { shownName } from "@/lib/sources";
import { listenersTo } from "./listeners";
import { deliveryView, loadDeliveries, stackName } from "./load-deliveries";
import { REASONS, verdictOn, type Reason } from "./verdict";

export const releaseChoice = z.object({
  releaseId: z.int(),
  project: z.string(),
  tag: z.string(),
  publishedAt: z.iso.datetime().nullable(),
});

export const explanationView = releaseChoice.extend({
  subscriptions: z.array(
    z.object({
      subscriptionId: z.int().nullable().describe("Null for a stack with no destination."),
      stack: stackName.nullable(),
      destinationId: z.int(),
      channel: z.string(),
      target: z.string(),
      reason: z.enum(Object.keys(REASONS) as Reason[]),
      heldBy: z.string().nullable().describe("The part of the rule, as it stands now, that holds it back."),
      message: z.string(),
      delivery: deliveryView.nullable(),
    }),
  ),
});

export type Explanation = z.output<typeof explanationView>;

/** "Why was I not told?", for each of a workspace's subscriptions to the release's project, and its stacks that have it. */
export async function explainRelease(
  actor: Actor,
  workspaceId: number,
  releaseId: number,
): Promise<Explanation> {
  await requireMember(actor, workspaceId);
  const release = await db().release.findUnique({
    where: { id: releaseId },
    include: { project: true, events: { orderBy: { at: "desc" }, take: 20 } },
  });
  const listeners = release && (await listenersTo(workspaceId, release.project, release));
  if (!release || !listeners?.length) throw new AppError("not_found");

  const { project, events, tag } = release;
  // By key, which outlasts both the event and the subscription.
  const keys = [{ kind: "released" as const, subject: tag }, ...events].map((event) =>
    deliveryKey(project, { ...event, release }),
  );
  const deliveries = await loadDeliveries(
    workspaceId,
    sql`SELECT id FROM "Delivery" WHERE key = ANY(${keys}::text[])
      AND "destinationId" = ANY(${listeners.map(({ destination }) => destination.id)}::int[])`,
  );
  return {
    releaseId,
    project: shownName(project),
    tag,
    publishedAt: release.publishedAt?.toISOString() ?? null,
    subscriptions: listeners.map((listener) => {
      const { subscriptionId, stack } = listener;
      const { id: destinationId, channel, target, label } = listener.destination;
      const delivery = deliveries.find((each) => each.destinationId === destinationId);
      return {
        subscriptionId,
        stack,
        destinationId,
        channel,
        target: label ?? target,
        ...verdictOn({ project, release, announcedAt: events[0]?.at ?? null, listener, delivery }),
        delivery: delivery ?? null,
      };
    }),
  };
}
