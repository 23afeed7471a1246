import { DAY, floorTo, now, SECOND } from "@/lib/platform/clock";
import { db, type Transaction } from "@/lib/platform/db";
import { updateFollowing } from "@/lib/projects/following";
import { addLinks } from "./add-links";
import { checkNoneForgotten, dropDeleted } from "./repeats";
import { stageProjects, stageRows, type Incoming } from "./stage";

async function addDestinations(tx: Transaction) {
  await tx.$executeRaw`
    INSERT INTO "Address" (email, "allowanceFullAt")
    SELECT email, ${now()} FROM (SELECT email FROM incoming EXCEPT SELECT email FROM "Address") fresh ORDER BY email
    ON CONFLICT DO NOTHING`;
  await tx.$executeRaw`
    INSERT INTO "Destination" (channel, target, "addressId")
    SELECT 'email', email, id FROM "Address" address WHERE email IN (SELECT email FROM incoming)
      AND NOT EXISTS (SELECT FROM "Destination" WHERE own AND channel = 'email' AND target = email) ORDER BY id
    ON CONFLICT DO NOTHING`;
  await tx.$executeRaw`ANALYZE "Address", "Destination"`;
}

/** Folds the rows into the table `wanted`, one for each subscription, and brings "Subscription" up to it. */
async function addSubscriptions(tx: Transaction, at: Date) {
  await tx.$executeRaw`
    CREATE TEMPORARY TABLE wanted ON COMMIT DROP AS
    SELECT destination.id AS "destinationId", "projectId", bool_or(confirmed) AS confirmed, MIN(email) AS email,
      array_agg(confirm) AS confirms, array_agg(unsubscribe) AS unsubscribes
    FROM incoming JOIN repository USING (key) JOIN "Destination" destination ON own AND channel = 'email' AND target = email
    GROUP BY 1, 2`;
  await tx.$executeRaw`ANALYZE wanted`;
  // A pending one with an `endedAt` was unsubscribed and then asked for again, and must be confirmed here.
  const confirmedSince = await tx.$executeRaw`
    UPDATE "Subscription" subscription SET status = 'active', "confirmedAt" = ${at} FROM wanted
    WHERE (subscription."destinationId", subscription."projectId") = (wanted."destinationId", wanted."projectId")
      AND confirmed AND status = 'pending' AND "endedAt" IS NULL`;
  const [added] = await tx.$queryRaw<Record<"active" | "pending", number>[]>`
    WITH added AS (
      INSERT INTO "Subscription" ("projectId", "destinationId", status, "confirmedAt")
      SELECT "projectId", "destinationId", CASE WHEN confirmed THEN 'active' ELSE 'pending' END::"SubscriptionStatus",
        CASE WHEN confirmed THEN ${at}::timestamp END
      FROM wanted WHERE NOT EXISTS (
        SELECT FROM "Subscription" WHERE ("destinationId", "projectId") = (wanted."destinationId", wanted."projectId"))
      ORDER BY "destinationId", "projectId" ON CONFLICT DO NOTHING RETURNING status
    ) SELECT COUNT(*) FILTER (WHERE status = 'active')::int AS active, COUNT(*) FILTER (WHERE status = 'pending')::int AS pending FROM added`;
  await tx.$executeRaw`ANALYZE "Project", "Subscription"`;
  const [all] = await tx.$queryRaw<Record<"subscriptions" | "unsubscribed", number>[]>`
    SELECT COUNT(*)::int AS subscriptions, COUNT("endedAt")::int AS unsubscribed
    FROM wanted JOIN "Subscription" USING ("destinationId", "projectId")`;
  return { ...all!, active: added!.active + confirmedSince, pending: added!.pending };
}

/** The first scan takes the baseline. */
async function followProjects(tx: Transaction, at: Date) {
  const projects = await tx.$queryRaw<{ id: number }[]>`SELECT DISTINCT "projectId" AS id FROM repository`;
  await updateFollowing(
    tx,
    projects.map(({ id }) => id),
    { at, baselined: [] },
  );
}

/**
 * Takes over another system's subscriptions, all or none, and mails nobody. The confirmed ones hear what is
 * released from now on. What was ended, moved or deleted here stays so, and a repeat changes nothing.
 */
export function importSubscriptions(system: string, pages: AsyncIterable<Incoming[]>) {
  return db().$transaction(
    async (tx) => {
      await tx.$executeRaw`SET LOCAL statement_timeout = 0`;
      await checkNoneForgotten(tx, system);
      const rows = await stageRows(tx, pages);
      const deleted = await dropDeleted(tx);
      const projects = await stageProjects(tx);
      const at = floorTo(now(), SECOND);
      await addDestinations(tx);
      const counts = await addSubscriptions(tx, at);
      await addLinks(tx);
      await followProjects(tx, at);
      return { rows, deleted, projects, ...counts };
    },
    { timeout: DAY },
  );
}
