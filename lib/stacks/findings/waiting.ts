// What can happen to the deliveries of a finding.
import { cancelledFor, dueFrom, queuedAgain } from "@/lib/delivery/transitions";
import { sql, type Sql, type Transaction } from "@/lib/platform/db";

export const RESOLVED = "It no longer concerns the stack.";
export const DISMISSED = "It was dismissed.";

/** A finding's id follows it in the key of each of its deliveries. */
export const FINDING_KEY = "finding:";

export const keyOfFinding = sql`${FINDING_KEY}::text || finding.id`;

/** Whether a `delivery` is of a finding that is no longer open. */
export const isOfClosedFinding = sql`EXISTS (
  SELECT FROM "Event" event JOIN "Finding" finding ON finding.id = "findingId"
  WHERE event.id = delivery."eventId" AND COALESCE("resolvedAt", "dismissedAt") IS NOT NULL OFFSET 0)`;

/** Whether a `delivery` is the record that its destination was owed a finding which is still kept. */
export const isRecordOfFinding = sql`(starts_with(delivery.key, ${FINDING_KEY}) AND EXISTS (
  SELECT FROM "Event" WHERE id = delivery."eventId" AND delivery.key = ${FINDING_KEY}::text || "findingId" OFFSET 0))`;

// OFFSET 0 keeps each a look-up. Joined freely, they would read a destination's whole log for each finding.
const deliveriesOf = (findingIds: number[]) => sql`id = ANY(ARRAY(
  SELECT delivery.id FROM "Finding" finding,
    LATERAL (SELECT "destinationId" FROM "Subscription" WHERE "stackId" = finding."stackId" OFFSET 0) subscription,
    LATERAL (SELECT id FROM "Delivery" WHERE "destinationId" = subscription."destinationId" AND key = ${keyOfFinding} OFFSET 0) delivery
  WHERE finding.id = ANY(${findingIds}::int[])))`;

export async function cancelWaiting(
  tx: Transaction,
  findingIds: number[],
  reason: typeof RESOLVED | typeof DISMISSED,
) {
  if (findingIds.length === 0) return;
  await tx.$executeRaw`
    UPDATE "Delivery" SET ${cancelledFor(reason)} WHERE ${deliveriesOf(findingIds)} AND status = 'queued'`;
}

/** For findings that are open again, and were never told. */
export async function restoreWaiting(tx: Transaction, findingIds: number[]) {
  if (findingIds.length === 0) return;
  await tx.$executeRaw`
    UPDATE "Delivery" delivery SET ${queuedAgain()}
    WHERE ${deliveriesOf(findingIds)} AND status = 'cancelled' AND "lastError" IN (${RESOLVED}, ${DISMISSED})`;
}

/** For advisories that turn out to be graver than was first known. */
export async function hurryWaiting(tx: Transaction, findingIds: number[]) {
  if (findingIds.length === 0) return;
  await tx.$executeRaw`
    UPDATE "Delivery" delivery SET pressing = true, digest = NULL, "plannedAt" = NULL, "dueAt" = ${dueFrom(sql`NULL`)}
    WHERE ${deliveriesOf(findingIds)} AND status = 'queued' AND attempts = 0 AND NOT pressing`;
}

/** Each `delivery` that meets the condition stays in the log, but gives up its key, so that its finding can be owed afresh. */
export async function setAside(tx: Transaction, findingIds: number[], condition: Sql) {
  if (findingIds.length === 0) return;
  await tx.$executeRaw`
    UPDATE "Delivery" delivery SET key = key || ' ' || id WHERE ${deliveriesOf(findingIds)} AND ${condition}`;
}
