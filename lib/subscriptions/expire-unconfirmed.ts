import { ago, now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { CONFIRM_WITHIN } from "./request-confirmation";

/** Forgets requests that nobody confirmed, and with them any address that never confirmed anything. */
export function expireUnconfirmed() {
  return db().$transaction(async (tx) => {
    await tx.$executeRaw`DELETE FROM "Confirmation" WHERE NOT used AND "createdAt" < ${ago(CONFIRM_WITHIN)}`;
    const lapsed = await tx.$queryRaw<{ id: number; destinationId: number }[]>`
      SELECT id, "destinationId" FROM "Subscription" subscription WHERE status = 'pending'
        AND NOT EXISTS (SELECT FROM "Confirmation" WHERE "subscriptionId" = subscription.id)
      FOR UPDATE SKIP LOCKED`;
    const ids = lapsed.map(({ id }) => id);
    // Asked again now that the rows are locked, in case a new request came in between.
    await tx.$executeRaw`
      WITH lapsed AS (
        SELECT id, "confirmedAt" FROM "Subscription" subscription
        WHERE id = ANY(${ids}::int[]) AND NOT EXISTS (SELECT FROM "Confirmation" WHERE "subscriptionId" = subscription.id)
      ), once_active AS (
        UPDATE "Subscription" SET status = 'ended' WHERE id IN (SELECT id FROM lapsed WHERE "confirmedAt" IS NOT NULL)
      )
      DELETE FROM "Subscription" WHERE id IN (SELECT id FROM lapsed WHERE "confirmedAt" IS NULL)`;
    // A request for the address moves its allowance, which keeps it from being deleted under that request.
    await tx.$executeRaw`
      DELETE FROM "Address" address WHERE "allowanceFullAt" < ${now()}
        AND id IN (SELECT "addressId" FROM "Destination" WHERE id = ANY(${lapsed.map((row) => row.destinationId)}::int[]))
        AND NOT EXISTS (
          SELECT FROM "Destination" destination JOIN "Subscription" ON "destinationId" = destination.id WHERE "addressId" = address.id)`;
  });
}
