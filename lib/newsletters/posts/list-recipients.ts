import { z } from "zod";
import type { Actor } from "@/lib/accounts/actor";
import { withoutOthers } from "@/lib/delivery-log/hold";
import { longIdSchema, validate } from "@/lib/errors/validate";
import { db, sql } from "@/lib/platform/db";
import { paging, toPage } from "@/lib/platform/paging";
import { searchText } from "@/lib/platform/search-text";
import { requirePost, type PostIds } from "./find-post";

const OUTCOMES = [
  "pending",
  "sent",
  "delivered",
  "bounced",
  "complained",
  "failed",
  "unknown",
  "cancelled",
] as const;

export const recipientsQuery = z.object({
  ...paging,
  outcome: z.enum(OUTCOMES).optional(),
  q: searchText.describe("Part of an address."),
});

export const recipientView = z.object({
  id: z.int(),
  email: z.string(),
  outcome: z.enum(OUTCOMES),
  reason: z.string().nullable().describe("The provider's last answer, or why it was cancelled."),
  settledAt: z.iso.datetime().nullable(),
  opened: z.boolean(),
  clicked: z.boolean(),
});

export type Recipient = z.output<typeof recipientView>;

/** A search that fits more than this many readers lists the outcomes of the first of them. */
const MOST_MATCHES = 10_000;

/** In the order of sending. Those whose turn is far off are not listed yet. */
export async function listRecipients(actor: Actor, ids: PostIds, input: unknown) {
  await requirePost(actor, ids);
  const { limit, after, outcome, q } = validate(recipientsQuery, input);
  const from = validate(longIdSchema.optional(), after) ?? 0;
  const statuses = (outcome ? [outcome] : OUTCOMES).flatMap((each) =>
    each === "pending" ? ["queued", "sealed"] : each,
  );
  // The status is written as a range, because for an equality the planner may walk the whole table by id.
  const candidates = q
    ? sql`
      SELECT delivery.id FROM (
        SELECT "destinationId" FROM "Reader" WHERE "topicId" = ${ids.topicId} AND strpos(email, ${q}) > 0
        ORDER BY id LIMIT ${MOST_MATCHES}
      ) reader, LATERAL (
        SELECT id, status FROM "Delivery" WHERE "destinationId" = reader."destinationId" AND key = ${`post:${ids.postId}`} OFFSET 0
      ) delivery WHERE status = ANY(${statuses}::"DeliveryStatus"[]) AND id > ${from}::bigint`
    : sql`
      SELECT delivery.id FROM unnest(${statuses}::"DeliveryStatus"[]) wanted, LATERAL (
        SELECT id FROM "Delivery" WHERE "postId" = ${ids.postId} AND status >= wanted AND status <= wanted AND id > ${from}::bigint
        ORDER BY status, id LIMIT ${limit + 1}
      ) delivery`;
  const rows = await db().$queryRaw<(Omit<Recipient, "settledAt"> & { settledAt: Date | null })[]>`
    SELECT id::float8, (SELECT target FROM "Destination" WHERE id = "destinationId") AS email,
      CASE WHEN status IN ('queued', 'sealed') THEN 'pending' ELSE status::text END AS outcome,
      "lastError" AS reason, "settledAt", opened, clicked
    FROM "Delivery" WHERE id = ANY(ARRAY(${candidates} ORDER BY id LIMIT ${limit + 1})) ORDER BY 1`;
  const recipients = rows.map((row): Recipient => ({
    ...row,
    reason: row.reason && withoutOthers(row.reason, row.email),
    settledAt: row.settledAt?.toISOString() ?? null,
  }));
  return toPage(recipients, limit, ({ id }) => id);
}
