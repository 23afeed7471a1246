import type { Pace } from "@/lib/calendar/pace-schema";
import { dueFrom } from "@/lib/delivery/transitions";
import { now } from "@/lib/platform/clock";
import { sql, type Sql, type Transaction } from "@/lib/platform/db";
import { asPlan, coolingEnd, planFor, type Plan } from "./plan";

interface Alike {
  ids: string[];
  pace: Pace;
  coolingDays: number | null;
  releasedAt: Date | null;
}

// What has been tried keeps its place, so that it is retried as the one message that it was.
const UNTRIED = sql`delivery.status = 'queued' AND delivery.kind = 'event' AND delivery.attempts = 0`;

/** Plans anew the news that waits for a `subscription` or a `destination`, by its pace and rule as they now are. A stack plans its own. */
export async function retime(tx: Transaction, which: Sql) {
  const groups = await tx.$queryRaw<Alike[]>`
    SELECT array_agg(delivery.id::text) AS ids, pace, (rule->>'coolingDays')::int AS "coolingDays",
      CASE WHEN "releaseId" IS NOT NULL AND rule->'coolingDays' IS NOT NULL THEN event.at END AS "releasedAt"
    FROM "Subscription" subscription
    JOIN "Destination" destination ON destination.id = subscription."destinationId"
    JOIN "Delivery" delivery ON delivery."subscriptionId" = subscription.id
    JOIN "Event" event ON event.id = delivery."eventId"
    WHERE ${which} AND ${UNTRIED} AND subscription."stackId" IS NULL
      AND (pace <> '{}' OR rule->'coolingDays' IS NOT NULL OR "plannedAt" IS NOT NULL)
    GROUP BY 2, 3, 4`;
  await setPlans(
    tx,
    groups.map(({ ids, pace, coolingDays, releasedAt }) => ({
      ids,
      plan: planFor(pace, coolingEnd(releasedAt, coolingDays)),
    })),
  );
}

/** Lets go of what quiet hours hold of a destination's stacks. If its new ones hold it too, sending finds that out. */
export const unhushStacks = (tx: Transaction, destinationId: number) => tx.$executeRaw`
  UPDATE "Delivery" delivery SET digest = NULLIF(digest, 'quiet'),
    "plannedAt" = CASE WHEN digest = 'quiet' THEN "coolsUntil" ELSE "plannedAt" END,
    "dueAt" = ${dueFrom(sql`"coolsUntil"`)}
  WHERE "destinationId" = ${destinationId} AND ${UNTRIED} AND (digest = 'quiet' OR "plannedAt" <= ${now()})
    AND "subscriptionId" IN (SELECT id FROM "Subscription" WHERE "destinationId" = ${destinationId} AND "projectId" IS NULL)`;

/** Gives deliveries that have not been tried a new plan. */
export async function setPlans(tx: Transaction, given: { ids: string[]; plan: Plan }[]) {
  if (given.length === 0) return;
  await tx.$executeRaw`
    UPDATE "Delivery" delivery SET digest = plan.digest, "coolsUntil" = plan."coolsUntil", "plannedAt" = plan."plannedAt",
      "dueAt" = ${dueFrom(sql`plan."plannedAt"`)}
    FROM jsonb_to_recordset(${JSON.stringify(given)}::jsonb) AS given(ids bigint[], plan jsonb),
      ${asPlan(sql`given.plan`)}, unnest(given.ids) AS each(id)
    WHERE delivery.id = each.id AND delivery.id = ANY(${given.flatMap(({ ids }) => ids)}::bigint[]) AND ${UNTRIED}`;
}

export async function retimeSubscriptions(tx: Transaction, ids: number[]) {
  if (ids.length) await retime(tx, sql`subscription.id = ANY(${ids}::int[])`);
}

/** Of some subscriptions, those whose cooling-off a new rule would change. */
export async function coolingDiffers(tx: Transaction, ids: number[], rule: { coolingDays?: number }) {
  const rows = await tx.$queryRaw<{ id: number }[]>`
    SELECT id FROM "Subscription"
    WHERE id = ANY(${ids}::int[]) AND COALESCE((rule->>'coolingDays')::int, 0) <> ${rule.coolingDays ?? 0}`;
  return rows.map(({ id }) => id);
}
