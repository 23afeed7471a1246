import { asPlan, type Plan } from "@/lib/pace/plan";
import { now } from "@/lib/platform/clock";
import { sql, type Stack, type Transaction } from "@/lib/platform/db";

/** A stack's subscription, with the stack's own settings. */
interface Listener extends Pick<Stack, "rule" | "overrides" | "pace"> {
  subscriptionId: number;
  stackId: number;
  channel: string;
  confirmedAt: Date;
}

export const loadListeners = (tx: Transaction, stackIds: number[]) => tx.$queryRaw<Listener[]>`
  SELECT subscription.id AS "subscriptionId", "stackId", channel, "confirmedAt", stack.rule, overrides, stack.pace
  FROM "Subscription" subscription JOIN "Stack" stack ON stack.id = "stackId"
  JOIN "Destination" destination ON destination.id = "destinationId"
  WHERE "stackId" = ANY(${stackIds}::int[]) AND status = 'active' AND channel <> 'inbox'`;

/** The active subscriptions through which a project's news may be owed: its own, and those of the stacks that have it. */
export const subscriptionsTo = (projectId: number) => sql`(
  SELECT id, "destinationId" FROM "Subscription" WHERE "projectId" = ${projectId} AND status = 'active' UNION ALL
  SELECT id, "destinationId" FROM "Subscription"
  WHERE "stackId" = ANY(ARRAY(SELECT "stackId" FROM "Dependency" WHERE "projectId" = ${projectId})) AND status = 'active')`;

/** An event that is owed to a stack's subscription. */
export interface Owed {
  id: number;
  key: string;
  subscriptionId: number;
  dueAt: Date;
  plan: Omit<Plan, "digest"> & { digest: Plan["digest"] | "summary" };
  pressing?: boolean;
}

/** Where two stacks owe one destination the same news, the sooner one stands. The lock passes over one that is being removed. */
export async function queueForStacks(tx: Transaction, owed: Owed[]) {
  if (owed.length === 0) return 0;
  return tx.$executeRaw`
    INSERT INTO "Delivery" ("destinationId", "workspaceId", key, channel, kind, "subscriptionId", "eventId", "dueAt", "createdAt",
      pressing, digest, "coolsUntil", "plannedAt")
    SELECT destination.id, "workspaceId", key, channel, 'event', subscription.id, owed.id,
      GREATEST(owed."dueAt", "heldUntil", plan."plannedAt"), ${now()}, pressing IS TRUE, plan.*
    FROM jsonb_to_recordset(${JSON.stringify(owed)}::jsonb)
      AS owed(id int, key text, "subscriptionId" int, "dueAt" timestamp, plan jsonb, pressing boolean)
    JOIN "Subscription" subscription ON subscription.id = "subscriptionId"
    JOIN "Destination" destination ON destination.id = "destinationId"
    CROSS JOIN ${asPlan(sql`owed.plan`)}
    ORDER BY owed.id, plan."plannedAt" NULLS FIRST FOR KEY SHARE OF destination
    ON CONFLICT DO NOTHING`;
}
