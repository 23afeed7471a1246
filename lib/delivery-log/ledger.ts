import { sql, type DeliveryKind, type DeliveryStatus, type Sql } from "@/lib/platform/db";
import { isOfClosedFinding } from "@/lib/stacks/findings/waiting";

/** Sign-in links, invitations and requests to subscribe are between the site and the address. */
export const LOGGED_KINDS = ["event", "sample", "test", "verification"] as const satisfies DeliveryKind[];

/** The ledger's statuses, as the log's filter groups them. */
export const STATUS_GROUPS = {
  waiting: ["queued", "sealed"],
  sent: ["sent", "delivered"],
  failed: ["failed", "bounced", "complained"],
  cancelled: ["cancelled"],
} satisfies Record<string, DeliveryStatus[]>;

interface Reach {
  statuses: DeliveryStatus[];
  limit: number;
  before?: number;
  where?: Sql;
}

/**
 * The ids of a `destination`'s newest deliveries, from one short walk of the log's index for each status.
 * The status is written as a range, because for an equality the planner may walk the whole table by id.
 */
export const newestIds = ({
  statuses,
  limit,
  before = Number.MAX_SAFE_INTEGER,
  where = sql`true`,
}: Reach): Sql => sql`
  SELECT newest.id FROM unnest(${statuses}::"DeliveryStatus"[]) wanted, LATERAL (
    SELECT id FROM "Delivery"
    WHERE "destinationId" = destination.id AND "workspaceId" IS NOT NULL
      AND status >= wanted AND status <= wanted AND id < ${before}::bigint AND ${where}
      AND kind = ANY(${LOGGED_KINDS}::"DeliveryKind"[])
    ORDER BY status DESC, id DESC LIMIT ${limit}
  ) newest ORDER BY newest.id DESC LIMIT ${limit}`;

/** Whether a `delivery` to a `destination` failed and may go again. A link to verify is asked for anew instead. */
export const mayRetry = sql`
  delivery.status = 'failed' AND delivery.kind IN ('event', 'sample', 'test') AND destination."verifiedAt" IS NOT NULL
  AND destination."disabledFor" IS NULL
  AND NOT EXISTS (SELECT FROM "Address" WHERE id = destination."addressId" AND "suppressedAt" IS NOT NULL)
  AND (delivery.kind = 'test' OR EXISTS (
    SELECT FROM "Subscription" WHERE id = delivery."subscriptionId" AND "destinationId" = destination.id))
  AND (delivery.kind <> 'event' OR EXISTS (
    SELECT FROM "Event" event WHERE id = delivery."eventId"
      AND NOT EXISTS (SELECT FROM "Release" WHERE id = event."releaseId" AND withdrawn)))
  AND NOT ${isOfClosedFinding}`;
