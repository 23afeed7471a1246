import { z } from "zod";
import { requireOperator } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { pagingById, toPage } from "@/lib/platform/paging";
import { searchText } from "@/lib/platform/search-text";
import { AppError } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { db, sql } from "@/lib/platform/db";

export const suppressionsQuery = z.object({
  ...pagingById,
  q: searchText.describe("Part of an address."),
});

export const suppressionView = z.object({
  addressId: z.int(),
  email: z.string(),
  reason: z.string().nullable(),
  since: z.iso.datetime(),
});

export type Suppression = z.output<typeof suppressionView>;

export async function listSuppressions(actor: Actor, input: unknown) {
  requireOperator(actor);
  const { limit, after, q } = validate(suppressionsQuery, input);
  const rows = await db().$queryRaw<(Omit<Suppression, "since"> & { since: Date })[]>`
    SELECT id AS "addressId", email, "suppressedFor" AS reason, "suppressedAt" AS since FROM "Address"
    WHERE "suppressedAt" IS NOT NULL AND strpos(email, ${q}) > 0 AND ${after ? sql`id < ${after}` : sql`true`}
    ORDER BY id DESC LIMIT ${limit + 1}`;
  const views = rows.map((row) => ({ ...row, since: row.since.toISOString() }));
  return toPage(views, limit, ({ addressId }) => addressId);
}

/** Mail goes to the address again. What was cancelled meanwhile stays so. */
export async function liftSuppression(actor: Actor, addressId: number) {
  requireOperator(actor);
  const { count } = await db().address.updateMany({
    where: { id: addressId, suppressedAt: { not: null } },
    data: { suppressedAt: null, suppressedFor: null },
  });
  if (!count) throw new AppError("not_found");
}
