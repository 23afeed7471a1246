import type { MessageResult } from "@/lib/channels/channel";
import { backoff, fromNow, HOUR, latestOf, now, SECOND } from "@/lib/platform/clock";
import { db, prepared, sql, type DeliveryStatus, type DigestKind, type Sql } from "@/lib/platform/db";
import { despiteDeadlock } from "@/lib/platform/deadlock";
import { countOutcomes } from "./count-outcomes";

/** With the backoff below, about three days. */
const MAX_ATTEMPTS = 88;

export interface HeldBatch {
  id: string;
  leaseToken: string;
}

/** What becomes of one sealed Delivery. */
export interface Verdict {
  id: string;
  status: Exclude<DeliveryStatus, "sealed">;
  /** Left out, one that is queued again keeps its own. */
  lastError?: string;
  /** Only an attempt changes it. Left out, one that is queued again keeps the id that its receiver may know. */
  providerId?: string | null;
  /** For one that is queued again. Left out, it keeps its place. */
  dueAt?: Date;
  /** For one that is put off to a later turn, with the digest that it is then in. */
  plannedAt?: Date;
  digest?: DigestKind | null;
  attempted?: boolean;
  batchLimit?: number;
}

/** Cancels those that have a refusal. */
export const refused = (deliveries: { id: string; refusal: string | null }[]) =>
  deliveries.flatMap(({ id, refusal }): Verdict[] =>
    refusal ? [{ id, status: "cancelled", lastError: refusal }] : [],
  );

/** Queued again after a growing wait, or failed once that has gone on for days. */
export async function deferred(ids: string[], lastError: string, notBefore?: Date): Promise<Verdict[]> {
  const rows = await db().delivery.findMany({
    where: { id: { in: ids.map(BigInt) } },
    select: { id: true, attempts: true },
  });
  const attempts = Math.max(0, ...rows.map((row) => row.attempts)) + 1;
  const status = attempts < MAX_ATTEMPTS ? "queued" : "failed";
  const dueAt = latestOf(fromNow(backoff(attempts, 2 * SECOND, HOUR)), notBefore);
  return ids.map((id) => ({ id, status, lastError, dueAt, attempted: true }));
}

/** For what may have gone, and would go twice if it were sent again. An alert is; a post waits for its owner. */
export async function unanswered(ids: string[], lastError: string): Promise<Verdict[]> {
  const rows = await db().delivery.findMany({
    where: { id: { in: ids.map(BigInt) }, kind: "post" },
    select: { id: true },
  });
  const posts = new Set(rows.map(({ id }) => String(id)));
  const others = ids.filter((id) => !posts.has(id));
  return [
    ...[...posts].map((id): Verdict => ({ id, status: "unknown", lastError, attempted: true })),
    ...(await deferred(others, lastError)),
  ];
}

const settledPosts = sql`SELECT "postId", status::text, 1 FROM settled WHERE status IN ('sent', 'failed', 'unknown')`;

/** One statement, so the verdicts count only if the change to the batch finds the lease still held. */
async function withVerdicts(changeBatch: Sql, verdicts: Verdict[]) {
  const statement = sql`
    WITH batch AS (${changeBatch} RETURNING id), settled AS (
      UPDATE "Delivery" delivery SET status = verdict.status,
        "lastError" = COALESCE(verdict."lastError", CASE WHEN verdict.status = 'queued' THEN delivery."lastError" END),
        "providerId" = CASE WHEN verdict.attempted AND verdict.status <> 'queued' THEN verdict."providerId"
          ELSE COALESCE(verdict."providerId", delivery."providerId") END,
        "batchLimit" = COALESCE(verdict."batchLimit", delivery."batchLimit"),
        attempts = delivery.attempts + (verdict.attempted IS TRUE)::int,
        "dueAt" = CASE WHEN verdict.status = 'queued' THEN COALESCE(verdict."dueAt", verdict."plannedAt", delivery."plannedAt", delivery."createdAt") END,
        "plannedAt" = COALESCE(verdict."plannedAt", delivery."plannedAt"),
        digest = CASE WHEN verdict."plannedAt" IS NULL THEN delivery.digest ELSE verdict.digest END,
        "settledAt" = CASE WHEN verdict.status <> 'queued' THEN ${now()}::timestamp END
      FROM jsonb_to_recordset(${JSON.stringify(verdicts)}::jsonb) AS verdict(
        id bigint, status "DeliveryStatus", "lastError" text, "providerId" text, "dueAt" timestamp, "plannedAt" timestamp,
        digest "DigestKind", attempted boolean, "batchLimit" int)
      WHERE delivery.id = verdict.id AND delivery.id = ANY(${verdicts.map(({ id }) => id)}::bigint[]) AND EXISTS (SELECT FROM batch)
      RETURNING delivery."postId", delivery.status
    ), counted AS (${countOutcomes(settledPosts)}) SELECT EXISTS (SELECT FROM batch) AS held`;
  const [row] = await despiteDeadlock(() => db().$queryRaw<{ held: boolean }[]>(statement));
  return row!.held;
}

const heldRow = ({ id, leaseToken }: HeldBatch) =>
  sql`id = ${id}::uuid AND "leaseToken" = ${leaseToken}::uuid`;

/** Ends a batch, with a verdict on each of its deliveries. */
export const closeBatch = (batch: HeldBatch, verdicts: Verdict[]) =>
  withVerdicts(sql`DELETE FROM "Batch" WHERE ${heldRow(batch)}`, verdicts);

/** Stores what is about to be sent, and lets go of the deliveries that are not in it. */
export function storePayload(batch: HeldBatch, payload: Uint8Array, leftOut: Verdict[]) {
  const remaining = sql`ARRAY(SELECT unnest("deliveryIds") EXCEPT SELECT unnest(${leftOut.map(({ id }) => id)}::bigint[]))`;
  return withVerdicts(
    sql`UPDATE "Batch" SET payload = ${payload}, "deliveryIds" = ${remaining} WHERE ${heldRow(batch)}`,
    leftOut,
  );
}

/** Throws if the lease is lost, as the rest of the batch is then another worker's to send. */
export async function storeProgress(batch: HeldBatch, results: MessageResult[]) {
  const held = await prepared(
    "batch-progress",
    sql`UPDATE "Batch" SET progress = ${JSON.stringify(results)}::jsonb WHERE ${heldRow(batch)} RETURNING id`,
  );
  if (held.length === 0) throw new Error("The batch's lease was lost.");
}

/** Keeps a batch whose outcome is not known, to be sent again as it is. */
export async function keepForRetry(batch: HeldBatch & { attempts: number }) {
  const dueAt = fromNow(backoff(batch.attempts + 1, SECOND, HOUR / 4));
  await db().$executeRaw`
    UPDATE "Batch" SET attempts = attempts + 1, "dueAt" = ${dueAt}, "leaseToken" = NULL WHERE ${heldRow(batch)}`;
}

/** Ends a batch that was never sealed, and leaves its deliveries as they were but for their due time. */
export async function putBack(batch: HeldBatch, dueAt: Date) {
  await db().$executeRaw`
    WITH batch AS (DELETE FROM "Batch" WHERE ${heldRow(batch)} RETURNING "deliveryIds")
    UPDATE "Delivery" SET status = 'queued', "dueAt" = ${dueAt} WHERE id = ANY((SELECT "deliveryIds" FROM batch)::bigint[])`;
}
