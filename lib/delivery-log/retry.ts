import { z } from "zod";
import { requireMember } from "@/lib/accounts/access";
import { throttleActor, type Actor } from "@/lib/accounts/actor";
import { findDestination } from "@/lib/destinations/find-destination";
import { invalidField } from "@/lib/errors";
import { idSchema, validate } from "@/lib/errors/validate";
import { HOUR, now } from "@/lib/platform/clock";
import { db, sql, type Sql } from "@/lib/platform/db";
import { startEveryChannel } from "@/lib/scheduling/start-work";
import { mayRetry } from "./ledger";
import { viewDelivery } from "./view-delivery";

const RETRIES = { count: 30, per: HOUR };

export const retryRequest = z
  .object({ destinationId: idSchema.optional().describe("Only the failures of this destination.") })
  .meta({ example: {} });

/** Consent is checked again when they are sealed. */
async function requeue(actor: Actor, workspaceId: number, which: Sql) {
  await throttleActor(actor, "retry", RETRIES);
  const retried = await db().$executeRaw`
    UPDATE "Delivery" delivery SET status = 'queued', "dueAt" = GREATEST(${now()}, "heldUntil"),
      "settledAt" = NULL, "providerId" = NULL
    FROM "Destination" destination
    WHERE destination.id = delivery."destinationId" AND destination."workspaceId" = ${workspaceId}
      AND delivery."workspaceId" IS NOT NULL AND ${which} AND ${mayRetry}`;
  if (retried) startEveryChannel();
  return { retried };
}

export async function retryDelivery(actor: Actor, workspaceId: number, deliveryId: number) {
  const { canRetry } = await viewDelivery(actor, workspaceId, deliveryId);
  if (!canRetry) {
    throw invalidField(
      "deliveryId",
      "Only a failed message can be retried, while its news stands and its destination takes messages.",
    );
  }
  // What failed as one digest goes again as one.
  await requeue(
    actor,
    workspaceId,
    sql`(delivery.id = ${deliveryId}::bigint OR (delivery."destinationId", digest, "settledAt") = (
      SELECT "destinationId", digest, "settledAt" FROM "Delivery" WHERE id = ${deliveryId}::bigint))`,
  );
  return viewDelivery(actor, workspaceId, deliveryId);
}

export async function retryFailures(actor: Actor, workspaceId: number, input: unknown) {
  await requireMember(actor, workspaceId);
  const { destinationId } = validate(retryRequest, input);
  if (destinationId) await findDestination(workspaceId, destinationId);
  return requeue(actor, workspaceId, destinationId ? sql`destination.id = ${destinationId}` : sql`true`);
}
