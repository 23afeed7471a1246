import { now } from "@/lib/platform/clock";
import { raw, type Transaction } from "@/lib/platform/db";
import { hashToken } from "@/lib/platform/secrets";
import { unsubscribeToken } from "@/lib/subscriptions/tokens";
import { PAGE } from "./stage";

/** The link that Shipbell's own mails will carry is derived from the secret, which only this process has. */
async function stageOwnLinks(tx: Transaction) {
  await tx.$executeRaw`CREATE TEMPORARY TABLE own_link (hash bytea, id int) ON COMMIT DROP`;
  await tx.$executeRaw`
    DECLARE activated NO SCROLL CURSOR FOR
    SELECT id, email FROM wanted JOIN "Subscription" USING ("destinationId", "projectId") WHERE status = 'active'`;
  for (;;) {
    const page = await tx.$queryRaw<
      { id: number; email: string }[]
    >`FETCH ${raw(String(PAGE))} FROM activated`;
    if (page.length === 0) return;
    const links = page.map(({ id, email }) => ({
      id,
      hash: hashToken(unsubscribeToken(id, email)).toString("hex"),
    }));
    await tx.$executeRaw`
      INSERT INTO own_link SELECT decode(hash, 'hex'), id
      FROM json_to_recordset(${JSON.stringify(links)}::json) AS given(hash text, id int)`;
  }
}

/** Gives each subscription in the table `wanted` the links of every row that was folded into it. */
export async function addLinks(tx: Transaction) {
  await stageOwnLinks(tx);
  // In the order of the key, so that its index is written from one end to the other.
  await tx.$executeRaw`
    INSERT INTO "UnsubscribeToken" ("tokenHash", "subscriptionId")
    SELECT unnest(unsubscribes), id FROM wanted JOIN "Subscription" USING ("destinationId", "projectId")
    UNION ALL SELECT hash, id FROM own_link
    ORDER BY 1 ON CONFLICT DO NOTHING`;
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
