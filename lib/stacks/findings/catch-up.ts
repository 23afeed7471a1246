import { DISCARDED } from "@/lib/delivery/cancel-queued";
import { ago, DAY } from "@/lib/platform/clock";
import { sql, type Finding, type Transaction } from "@/lib/platform/db";
import { PRESSING, tellFindings } from "./tell-findings";
import { keyOfFinding, setAside } from "./waiting";

/** So that one which is refused every time is not sent again with every check. */
const RETRY_FAILED_AFTER = DAY;

/** Owes a locked stack's open, pressing advisories to each destination that has not had them and can hear now. */
export async function catchUp(tx: Transaction, stackId: number) {
  const isLost = sql`((delivery.status = 'cancelled' AND delivery."lastError" <> ${DISCARDED})
    OR (delivery.status = 'failed' AND delivery."settledAt" < ${ago(RETRY_FAILED_AFTER)}))`;
  const canHear = sql`(destination."disabledFor" IS NULL
    AND NOT EXISTS (SELECT FROM "Address" WHERE id = destination."addressId" AND "suppressedAt" IS NOT NULL))`;
  const unheard = await tx.$queryRaw<Finding[]>`
    SELECT * FROM "Finding" finding
    WHERE "stackId" = ${stackId} AND severity::text = ANY(${PRESSING}::text[]) AND "resolvedAt" IS NULL AND "dismissedAt" IS NULL
      AND EXISTS (
        SELECT FROM "Subscription" subscription JOIN "Destination" destination ON destination.id = "destinationId"
        WHERE "stackId" = ${stackId} AND status = 'active' AND channel <> 'inbox' AND ${canHear} AND NOT EXISTS (
          SELECT FROM "Delivery" delivery
          WHERE "destinationId" = destination.id AND key = ${keyOfFinding} AND NOT ${isLost} OFFSET 0) OFFSET 0)`;
  await setAside(
    tx,
    unheard.map(({ id }) => id),
    isLost,
  );
  await tellFindings(tx, unheard, "summary");
}
