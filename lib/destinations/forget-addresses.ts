import { now } from "@/lib/platform/clock";
import { sql, type Sql, type Transaction } from "@/lib/platform/db";

// A suppression and an ended Reader are what keep an address from being mailed again, so both count as use.
const UNUSED = sql`"suppressedAt" IS NULL AND NOT kept AND NOT EXISTS (
  SELECT FROM "Destination" destination WHERE "addressId" = address.id AND ("workspaceId" IS NOT NULL
    OR EXISTS (SELECT FROM "Subscription" WHERE "destinationId" = destination.id)
    OR EXISTS (SELECT FROM "Reader" WHERE "destinationId" = destination.id)
    OR EXISTS (SELECT FROM "ReaderRequest" WHERE "destinationId" = destination.id)
    OR EXISTS (SELECT FROM "Delivery" WHERE "destinationId" = destination.id AND "subscriptionId" IS NULL AND "settledAt" IS NULL)))`;

/** A deleted topic may leave a million behind. The rest go in the hours that follow. */
const AT_ONCE = 50_000;

/** Deletes, with its own destination, each `address` that meets the condition and that nothing uses. */
export async function forgetUnusedAddresses(tx: Transaction, which: Sql) {
  // Whoever is giving an address a use holds its lock.
  const locked = await tx.$queryRaw<{ id: number }[]>`
    SELECT id FROM "Address" address WHERE ${which} AND "allowanceFullAt" <= ${now()} AND ${UNUSED}
    LIMIT ${AT_ONCE} FOR UPDATE SKIP LOCKED`;
  // Asked again under the locks, in case one was given a use in between.
  await tx.$executeRaw`DELETE FROM "Address" address WHERE id = ANY(${locked.map(({ id }) => id)}::int[]) AND ${UNUSED}`;
}
