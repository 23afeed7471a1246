// A delivery that was cancelled as a repeat is owed again if the one that stood for it never goes.
import { randomUUID } from "node:crypto";
import { queuedAgain } from "@/lib/delivery/transitions";
import { lazily, queueJob, type JobStep } from "@/lib/jobs/job";
import { retime } from "@/lib/pace/retime";
import { backoff, fromNow, HOUR, SECOND } from "@/lib/platform/clock";
import { db, sql, type Transaction } from "@/lib/platform/db";

/** Starts the reason of a delivery that was cancelled as a repeat. */
export const TOLD_THROUGH = "Told through";

/** Two deliveries' ids. */
export type Pair = { kept: string; repeat: string };

const nextLook = (looks: number) => lazily(fromNow(backoff(looks + 1, 2 * SECOND, HOUR)));

export const queueTwins = (tx: Transaction, pairs: Pair[]) =>
  queueJob(tx, { kind: "twins", key: randomUUID(), cursor: { pairs, looks: 0 }, dueAt: nextLook(0) });

async function oweAgain(tx: Transaction, ids: string[]) {
  await tx.$executeRaw`
    UPDATE "Delivery" delivery SET ${queuedAgain()}
    FROM "Subscription" subscription, "Destination" destination, "Event" event, "Release" release
    WHERE delivery.id = ANY(${ids}::bigint[]) AND delivery.status = 'cancelled' AND starts_with(delivery."lastError", ${TOLD_THROUGH})
      AND subscription.id = delivery."subscriptionId" AND subscription.status = 'active'
      AND destination.id = delivery."destinationId" AND "disabledFor" IS NULL
      AND event.id = delivery."eventId" AND release.id = event."releaseId" AND NOT release.withdrawn`;
  await retime(tx, sql`delivery.id = ANY(${ids}::bigint[])`);
}

/** Looks, ever less often, at what became of the deliveries that were kept. */
export const awaitTwins: JobStep = async ({ cursor }) => {
  const { pairs, looks } = cursor as { pairs: Pair[]; looks: number };
  // One that has itself given way to another is that pair's to watch.
  const open = await db().$queryRaw<(Pair & { waiting: boolean })[]>`
    SELECT kept::text, repeat::text, "settledAt" IS NULL AS waiting
    FROM jsonb_to_recordset(${JSON.stringify(pairs)}::jsonb) AS pair(kept bigint, repeat bigint) JOIN "Delivery" ON id = kept
    WHERE "settledAt" IS NULL OR status = 'failed' OR (status = 'cancelled' AND NOT starts_with("lastError", ${TOLD_THROUGH}))`;
  const owed = open.filter(({ waiting }) => !waiting).map(({ repeat }) => repeat);
  if (owed.length) await db().$transaction((tx) => oweAgain(tx, owed));
  const left = open.filter(({ waiting }) => waiting);
  return left.length ? { dueAt: nextLook(looks + 1), cursor: { pairs: left, looks: looks + 1 } } : null;
};
