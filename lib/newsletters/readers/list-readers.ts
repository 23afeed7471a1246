import { z } from "zod";
import type { Actor } from "@/lib/accounts/actor";
import { pagingById, toPage } from "@/lib/platform/paging";
import { searchText } from "@/lib/platform/search-text";
import { validate } from "@/lib/errors/validate";
import { db, sql, type Sql } from "@/lib/platform/db";
import { requireTopic } from "../topics/access";

const status = z
  .enum(["subscribed", "unsubscribed", "suppressed"])
  .describe("`suppressed` is an address that bounced or complained.");

export const readersQuery = z.object({
  ...pagingById,
  q: searchText.describe("Part of an address or a name."),
  status: status.optional(),
});

export const readerView = z.object({
  id: z.int(),
  email: z.string(),
  status,
  fields: z.record(z.string(), z.string()),
  createdAt: z.iso.datetime(),
});

export const readerCounts = z.record(status, z.int());

export type ReaderView = z.infer<typeof readerView>;
export type ReaderCounts = z.infer<typeof readerCounts>;

// Few addresses are suppressed, so a question about them starts there.
const SUPPRESSED = sql`status = 'active' AND "destinationId" = ANY(ARRAY(
  SELECT (SELECT id FROM "Destination" WHERE own AND channel = 'email' AND target = address.email)
  FROM "Address" address WHERE "suppressedAt" IS NOT NULL))`;
const IS_SUPPRESSED = sql`(
  SELECT "suppressedAt" IS NOT NULL FROM "Address" WHERE email = reader.email)`;

/** Up to this many readers, asking about each is less work than going through a large site's suppressed addresses. */
const SHORT_LIST = 2000;

const WITH_STATUS = {
  subscribed: sql`status = 'active' AND NOT ${IS_SUPPRESSED}`,
  unsubscribed: sql`status <> 'active'`,
  suppressed: SUPPRESSED,
};

/** The listed readers that `rest`, which goes on from a WHERE clause, picks. */
export async function loadReaders(topicId: number, rest: Sql): Promise<ReaderView[]> {
  const rows = await db().$queryRaw<(Omit<ReaderView, "createdAt"> & { createdAt: Date })[]>`
    SELECT id, email, fields, "createdAt",
      CASE WHEN status <> 'active' THEN 'unsubscribed' WHEN ${IS_SUPPRESSED} THEN 'suppressed' ELSE 'subscribed' END AS status
    FROM "Reader" reader WHERE "topicId" = ${topicId} AND "removedAt" IS NULL AND ${rest}`;
  return rows.map((row) => ({ ...row, createdAt: row.createdAt.toISOString() }));
}

/** Newest first. */
export async function listReaders(actor: Actor, topicId: number, input: unknown) {
  await requireTopic(actor, topicId);
  const { limit, after, q, status } = validate(readersQuery, input);
  const always = sql`true`;
  const rows = await loadReaders(
    topicId,
    sql`${after ? sql`id < ${after}` : always} AND ${status ? WITH_STATUS[status] : always}
      AND ${q ? sql`(strpos(email, ${q}) > 0 OR strpos(lower(fields ->> 'name'), ${q}) > 0)` : always}
      ORDER BY id DESC LIMIT ${limit + 1}`,
  );
  return toPage(rows, limit, ({ id }) => id);
}

export async function countReaders(topicId: number): Promise<ReaderCounts> {
  const count = (where: Sql) =>
    sql`(SELECT COUNT(*)::int FROM "Reader" reader WHERE "topicId" = ${topicId} AND ${where})`;
  // All less the inactive, which takes indexes alone.
  const [counts] = await db().$queryRaw<{ active: number; unsubscribed: number; suppressed: number }[]>`
    WITH listed AS MATERIALIZED (SELECT ${count(sql`true`)} AS total)
    SELECT total - ${count(sql`status <> 'active'`)} AS active,
      CASE WHEN total <= ${SHORT_LIST} THEN ${count(sql`status = 'active' AND ${IS_SUPPRESSED}`)}
        ELSE ${count(SUPPRESSED)} END AS suppressed,
      ${count(sql`status <> 'active' AND "removedAt" IS NULL`)} AS unsubscribed
    FROM listed`;
  const { active, unsubscribed, suppressed } = counts!;
  return { subscribed: active - suppressed, unsubscribed, suppressed };
}

export const viewReaderCounts = async (actor: Actor, topicId: number) =>
  countReaders((await requireTopic(actor, topicId)).id);
