import { forgetUnusedAddresses } from "@/lib/destinations/forget-addresses";
import { ago, HOUR, now } from "@/lib/platform/clock";
import { db, sql } from "@/lib/platform/db";
import { CONFIRM_WITHIN } from "./tokens";

/** Forgets requests that nobody confirmed and subscriptions that ended long ago, and then addresses with nothing left. */
export async function forgetLapsed(endedBefore: Date) {
  // The time to confirm does not run while the mail is held up.
  await db().$executeRaw`
    UPDATE "Confirmation" SET "createdAt" = ${now()} WHERE NOT used AND "createdAt" < ${ago(HOUR)} AND EXISTS (
      SELECT FROM "Delivery" WHERE "subscriptionId" = "Confirmation"."subscriptionId" AND status IN ('queued', 'sealed') AND kind = 'confirmation')`;
  const destinationIds = await db().$transaction(async (tx) => {
    await tx.$executeRaw`DELETE FROM "Confirmation" WHERE NOT used AND "createdAt" < ${ago(CONFIRM_WITHIN)}`;
    const lapsed = await tx.$queryRaw<{ id: number; destinationId: number }[]>`
      SELECT id, "destinationId" FROM "Subscription" subscription
      WHERE status <> 'active' AND (status = 'pending' OR "endedAt" < ${endedBefore})
        AND NOT EXISTS (SELECT FROM "Confirmation" WHERE "subscriptionId" = subscription.id)
      FOR UPDATE SKIP LOCKED`;
    // Asked again now that the rows are locked, in case a new request came in between.
    await tx.$executeRaw`
      WITH lapsed AS (
        SELECT id, COALESCE("endedAt" >= ${endedBefore}, false) AS ended_lately FROM "Subscription" subscription
        WHERE id = ANY(${lapsed.map(({ id }) => id)}::int[])
          AND NOT EXISTS (SELECT FROM "Confirmation" WHERE "subscriptionId" = subscription.id)
      ), kept AS (
        UPDATE "Subscription" SET status = 'ended' WHERE id IN (SELECT id FROM lapsed WHERE ended_lately)
      )
      DELETE FROM "Subscription" WHERE id IN (SELECT id FROM lapsed WHERE NOT ended_lately)`;
    return lapsed.map(({ destinationId }) => destinationId);
  });
  const theirs = sql`id IN (SELECT "addressId" FROM "Destination" WHERE id = ANY(${destinationIds}::int[]))`;
  await db().$transaction((tx) => forgetUnusedAddresses(tx, theirs));
}
