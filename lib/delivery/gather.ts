import { randomUUID } from "node:crypto";
import type { Transport } from "@/lib/channels/channel";
import { now } from "@/lib/platform/clock";
import { db, sql, type DeliveryKind } from "@/lib/platform/db";
import { newLease, skipLocked } from "@/lib/platform/leases";

export interface Gathered {
  id: string;
  key: string;
  kind: DeliveryKind;
  eventId: number | null;
  subscriptionId: number;
  projectId: number;
  target: string;
  wanted: boolean;
}

/** Whether the `delivery` is still wanted by its `subscription`, which may be gone. */
export const stillWanted = sql`COALESCE(
  subscription.status = 'active' OR (subscription.status = 'pending' AND delivery.kind = 'confirmation'), false)`;

/**
 * Takes the most pressing due deliveries into a new, leased Batch. The lock is on their destinations,
 * so that news which is due together is never split between two workers.
 */
export async function gather(channel: string, transport: Transport) {
  const batch = { id: randomUUID(), attempts: 0, ...newLease() };
  const [row] = await db().$queryRaw<{ deliveries: Gathered[] | null }[]>`
    WITH head AS MATERIALIZED (
      SELECT delivery.id, kind, "subscriptionId", alone, urgent, "dueAt"
      FROM "Delivery" delivery JOIN "Destination" destination ON destination.id = "destinationId"
      WHERE delivery.channel = ${channel} AND "dueAt" <= ${now()}
      ORDER BY urgent DESC, "dueAt" LIMIT ${transport.batchSize} ${skipLocked("destination")}
    ), first AS (
      SELECT id, alone FROM head ORDER BY urgent DESC, "dueAt" LIMIT 1
    ), picked AS (
      SELECT head.* FROM head, first WHERE head.id = first.id OR NOT (first.alone OR head.alone)
    ), taken AS (
      UPDATE "Delivery" SET status = 'sealed', "dueAt" = NULL
      WHERE status = 'queued' AND id = ANY(ARRAY(
        SELECT id FROM picked UNION
        SELECT sibling.id FROM picked, LATERAL (
          SELECT id, kind, status FROM "Delivery" WHERE "subscriptionId" = picked."subscriptionId" OFFSET 0
        ) sibling WHERE picked.kind = 'event' AND sibling.kind = 'event' AND sibling.status = 'queued'
      ))
      RETURNING id, key, kind, "eventId", "subscriptionId", "destinationId"
    ), batch AS (
      INSERT INTO "Batch" (id, channel, transport, "deliveryIds", "createdAt", "dueAt", "leaseToken")
      SELECT ${batch.id}::uuid, ${channel}, ${transport.id}, array_agg(id), ${now()}, ${batch.dueAt}, ${batch.leaseToken}::uuid
      FROM taken HAVING COUNT(*) > 0
    )
    SELECT json_agg(gathered) AS deliveries FROM (
      SELECT delivery.id::text, key, kind, "eventId", "subscriptionId", "projectId", target, ${stillWanted} AS wanted
      FROM taken delivery
      JOIN "Destination" destination ON destination.id = delivery."destinationId"
      LEFT JOIN "Subscription" subscription ON subscription.id = "subscriptionId"
      ORDER BY delivery.id
    ) gathered`;
  return row?.deliveries ? { batch, deliveries: row.deliveries } : null;
}
