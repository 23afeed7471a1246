import { now } from "@/lib/platform/clock";
import type { Transaction } from "@/lib/platform/db";
import type { Fields } from "../topics/fields";

interface Vouched {
  email: string;
  fields: Fields;
  /** They are known to have left, which is stored as their unsubscribe. */
  left?: boolean;
}

export type Outcome = "added" | "duplicate" | "suppressed";

interface Known {
  email: string;
  destinationId: number | null;
  suppressed: boolean;
  unsubscribed: boolean;
  active: boolean;
}

// The lock keeps an unused address from being forgotten meanwhile.
const findKnown = (tx: Transaction, topicId: number, emails: string[]) => tx.$queryRaw<Known[]>`
  SELECT address.email, destination.id AS "destinationId", "suppressedAt" IS NOT NULL AS suppressed,
    reader."endedAt" IS NOT NULL AS unsubscribed, COALESCE(reader.status = 'active', false) AS active
  FROM (SELECT id, email, "suppressedAt" FROM "Address" WHERE email = ANY(${emails}::text[]) FOR KEY SHARE) address
  LEFT JOIN LATERAL (SELECT id FROM "Destination" WHERE "addressId" = address.id AND own LIMIT 1) destination ON true
  LEFT JOIN LATERAL (
    SELECT status, "endedAt" FROM "Reader" WHERE "destinationId" = destination.id AND "topicId" = ${topicId} LIMIT 1
  ) reader ON true`;

type Stored = Vouched & Pick<Known, "destinationId">;

// Addresses go in their own order, so that two imports never wait for each other in a circle. A full join is never a
// nested loop, which the planner would choose for rows that it cannot count. The last condition is asked again here,
// where the row is locked, so an unsubscribe of this very moment holds too.
const storeReaders = (tx: Transaction, topicId: number, rows: Stored[]) => tx.$executeRaw`
  WITH given AS (
    SELECT * FROM ROWS FROM (
      json_to_recordset(${JSON.stringify(rows)}::json) AS ("destinationId" int, email text, fields jsonb, "left" boolean)
    ) WITH ORDINALITY
  ), address AS (
    INSERT INTO "Address" AS address (email, "allowanceFullAt")
    SELECT email, ${now()} FROM given WHERE "destinationId" IS NULL ORDER BY email COLLATE "C"
    ON CONFLICT (email) DO UPDATE SET "allowanceFullAt" = address."allowanceFullAt" RETURNING id, email
  ), made AS (
    INSERT INTO "Destination" (channel, target, "addressId") SELECT 'email', email, id FROM address
    ON CONFLICT (channel, target) WHERE own DO UPDATE SET "addressId" = excluded."addressId" RETURNING id, target
  )
  INSERT INTO "Reader" AS reader ("topicId", "destinationId", email, status, fields, "createdAt", "endedAt")
  SELECT ${topicId}, COALESCE("destinationId", made.id), email,
    (CASE WHEN "left" THEN 'ended' ELSE 'active' END)::"SubscriptionStatus", fields, ${now()},
    CASE WHEN "left" THEN ${now()}::timestamp END
  FROM given FULL JOIN made ON target = email ORDER BY ordinality
  ON CONFLICT ("destinationId", "topicId") DO UPDATE
    SET status = excluded.status, "endedAt" = excluded."endedAt", "removedAt" = NULL,
      fields = CASE reader.status WHEN 'active' THEN reader.fields ELSE excluded.fields END
    WHERE reader."endedAt" IS NULL`;

/**
 * Adds readers on the word of a topic's owner, and says what became of each. That word never lifts an unsubscribe, a
 * bounce or a complaint, and changes nothing that is known of an address outside this topic.
 */
export async function vouch(tx: Transaction, topicId: number, given: Vouched[]) {
  const found = await findKnown(
    tx,
    topicId,
    given.map(({ email }) => email),
  );
  const known = new Map(found.map((row) => [row.email, row]));
  const leavers = new Set(given.filter(({ left }) => left).map(({ email }) => email));
  const toStore = new Map<string, Stored>();

  const outcomes = given.map(({ email, fields }): Outcome => {
    const { suppressed, unsubscribed, active, destinationId = null } = known.get(email) ?? {};
    const left = leavers.has(email);
    if (unsubscribed || (suppressed && !left)) return "suppressed";
    if (!left && (active || toStore.has(email))) return "duplicate";
    toStore.set(email, { email, fields, left, destinationId });
    return left ? "suppressed" : "added";
  });

  await storeReaders(tx, topicId, [...toStore.values()]);
  return outcomes;
}
