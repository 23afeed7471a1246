import { now } from "@/lib/platform/clock";
import { raw, type Transaction } from "@/lib/platform/db";
import { addUnsubscribeLinks, type Addressed } from "@/lib/subscriptions/activate";
import { PAGE } from "./stage";

/** The link that Shipbell's own mails will carry is derived from the secret, which only this process has. */
async function addOwnLinks(tx: Transaction) {
  await tx.$executeRaw`
    DECLARE activated NO SCROLL CURSOR FOR
    SELECT id, "projectId", email AS target FROM wanted JOIN "Subscription" USING ("destinationId", "projectId") WHERE status = 'active'`;
  for (;;) {
    const page = await tx.$queryRaw<Addressed[]>`FETCH ${raw(String(PAGE))} FROM activated`;
    if (page.length === 0) return;
    await addUnsubscribeLinks(tx, page);
  }
}

/** Gives each subscription in the table `wanted` the links of every row that was folded into it. */
export async function addLinks(tx: Transaction) {
  // In the order of the key, so that its index is written from one end to the other.
  await tx.$executeRaw`
    INSERT INTO "UnsubscribeToken" ("tokenHash", "subscriptionId")
    SELECT unnest(unsubscribes), id FROM wanted JOIN "Subscription" USING ("destinationId", "projectId")
    ORDER BY 1 ON CONFLICT DO NOTHING`;
  await addOwnLinks(tx);
  // Unsubscribing ends a subscription's confirm links, so that none can sign its owner up again.
  await tx.$executeRaw`
    INSERT INTO "Confirmation" AS old ("tokenHash", "subscriptionId", rule, "createdAt", used)
    SELECT DISTINCT ON (hash) hash, id, rule, ${now()}::timestamp, status = 'active'
    FROM wanted JOIN "Subscription" USING ("destinationId", "projectId"), unnest(confirms) hash
    WHERE "endedAt" IS NULL ORDER BY hash
    ON CONFLICT ("tokenHash") DO UPDATE SET used = true
      WHERE excluded.used AND NOT old.used AND old."subscriptionId" = excluded."subscriptionId"`;
  await tx.$executeRaw`ANALYZE "UnsubscribeToken", "Confirmation"`;
}
