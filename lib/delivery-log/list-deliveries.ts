import { z } from "zod";
import { requireMember } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { findDestination } from "@/lib/destinations/find-destination";
import { idSchema, longIdSchema, validate } from "@/lib/errors/validate";
import { sql } from "@/lib/platform/db";
import { paging, toPage } from "@/lib/platform/paging";
import { newestIds, STATUS_GROUPS } from "./ledger";
import { loadDeliveries } from "./load-deliveries";

export const deliveriesQuery = z.object({
  ...paging,
  after: longIdSchema.optional().describe("The `next` of the page before."),
  status: z.enum(["waiting", "sent", "failed", "cancelled"]).optional(),
  destinationId: idSchema.optional(),
});

/** The delivery log, newest first. */
export async function listDeliveries(actor: Actor, workspaceId: number, input: unknown) {
  await requireMember(actor, workspaceId);
  const { limit, after, status, destinationId } = validate(deliveriesQuery, input);
  if (destinationId) await findDestination(workspaceId, destinationId);

  const statuses = status ? STATUS_GROUPS[status] : Object.values(STATUS_GROUPS).flat();
  const ids = sql`
    SELECT found.id FROM "Destination" destination, LATERAL (${newestIds({ statuses, limit: limit + 1, before: after })}) found
    WHERE destination."workspaceId" = ${workspaceId} AND ${destinationId ? sql`destination.id = ${destinationId}` : sql`true`}
    ORDER BY found.id DESC LIMIT ${limit + 1}`;
  return toPage(await loadDeliveries(workspaceId, ids), limit, ({ id }) => id);
}
