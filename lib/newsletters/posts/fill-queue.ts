// A post keeps only a window of its audience in the queue, so pausing is quick and posts take turns.
import { INDEFINITELY } from "@/lib/delivery/all-sending";
import { countOutcomes } from "@/lib/delivery/count-outcomes";
import { now } from "@/lib/platform/clock";
import { sql, type Post, type Transaction } from "@/lib/platform/db";

const CHUNK = 2000;
/** Several seconds of sending, so the queue never runs dry between two looks. */
const WINDOW = 3 * CHUNK;

async function expand(tx: Transaction, { id, topicId, expandedTo, lastReaderId }: Post) {
  // Its first chunk goes ahead of other posts', so that it starts on time.
  const dueAt = expandedTo
    ? sql`${now()}::timestamp`
    : sql`LEAST(${now()}, (
        SELECT MIN("dueAt") - interval '1 millisecond' FROM "Delivery" WHERE channel = 'email' AND NOT urgent AND yields))`;
  await tx.$executeRaw`
    WITH chunk AS MATERIALIZED (
      SELECT id, "destinationId", status FROM "Reader"
      WHERE ("topicId", id) > (${topicId}, ${expandedTo}) AND ("topicId", id) <= (${topicId}, ${lastReaderId})
      ORDER BY "topicId", id LIMIT ${CHUNK}
    ), owed AS (
      INSERT INTO "Delivery" ("destinationId", key, channel, kind, "postId", yields, "dueAt", "createdAt")
      SELECT "destinationId", ${`post:${id}`}, 'email', 'post', ${id}, true, ${dueAt}, ${now()}
      FROM chunk WHERE status = 'active' ORDER BY id ON CONFLICT DO NOTHING RETURNING id
    )
    UPDATE "Post" SET recipients = recipients + (SELECT COUNT(*) FROM owed),
      "expandedTo" = COALESCE((SELECT MAX(id) FROM chunk), "lastReaderId")
    WHERE id = ${id}`;
}

async function requeue(tx: Transaction, post: Post, outcome: "failed" | "unknown") {
  const mark = outcome === "failed" ? "retryFailedBefore" : "retryUnknownBefore";
  const requeued = await tx.$queryRaw<unknown[]>`
    WITH again AS (
      UPDATE "Delivery" SET status = 'queued', "dueAt" = ${now()}, attempts = 0, "batchLimit" = NULL,
        "settledAt" = NULL, "lastError" = NULL, "providerId" = NULL
      WHERE status = ${outcome}::"DeliveryStatus" AND id = ANY(ARRAY(
        SELECT id FROM "Delivery" WHERE "postId" = ${post.id} AND status = ${outcome}::"DeliveryStatus"
          AND "settledAt" <= ${post[mark]} LIMIT ${CHUNK}))
      RETURNING "postId"
    ), counted AS (${countOutcomes(sql`SELECT "postId", ${outcome}::text, -1 FROM again`)}) SELECT 1 FROM again`;
  if (requeued.length === 0) await tx.post.update({ where: { id: post.id }, data: { [mark]: null } });
}

/**
 * Queues a chunk more of a post that is being sent, or finishes it. The caller holds its lock.
 * Answers how many deliveries it is waiting for, or null if it changed something.
 */
export async function fillQueue(tx: Transaction, post: Post) {
  const postId = post.id;
  const resumed = await tx.delivery.updateMany({
    where: { postId, status: "queued", dueAt: INDEFINITELY },
    data: { dueAt: now() },
  });
  const pending = await tx.delivery.count({ where: { postId, status: { in: ["queued", "sealed"] } } });
  // Those that a server has put off must not keep the rest waiting.
  const putOff = await tx.delivery.count({ where: { postId, status: "queued", attempts: { gt: 0 } } });
  if (resumed.count) return null;
  if (pending - putOff > WINDOW - CHUNK || putOff > 10 * WINDOW) return pending;

  if (post.expandedTo < post.lastReaderId) await expand(tx, post);
  else if (post.retryFailedBefore) await requeue(tx, post, "failed");
  else if (post.retryUnknownBefore) await requeue(tx, post, "unknown");
  else if (pending) return pending;
  else await tx.post.update({ where: { id: postId }, data: { status: "sent", finishedAt: now() } });
  return null;
}
