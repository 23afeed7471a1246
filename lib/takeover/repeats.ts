// What keeps a repeated import from undoing what people have done here since the first.
import { ago, DAY, now } from "@/lib/platform/clock";
import { config, SetupError } from "@/lib/platform/config";
import { db, type Transaction } from "@/lib/platform/db";

/** The first import's time is kept in a Job row that never falls due. */
const NEVER = new Date("9999-01-01");

const isRepeatable = (firstAt: unknown) => new Date(firstAt as string) > ago(config().RETENTION_DAYS * DAY);

/** Locks that row, so that imports take turns. An ended subscription is the only record of an unsubscribe. */
export async function checkNoneForgotten(tx: Transaction, system: string) {
  const { cursor } = await tx.job.upsert({
    where: { kind_key: { kind: "import", key: system } },
    create: { kind: "import", key: system, cursor: now().toISOString(), dueAt: NEVER },
    update: { dueAt: NEVER },
  });
  if (isRepeatable(cursor)) return;
  throw new SetupError(
    `The first import, at ${cursor}, is older than RETENTION_DAYS, so another could sign up people whose ` +
      "unsubscribe has been forgotten. Have those who are missing subscribe here.",
  );
}

/**
 * Takes out of `incoming` the rows that an earlier import took and whose link has gone, as it does when a subscription
 * is deleted or moved, and returns how many. One that has been confirmed over there since is new consent.
 */
export async function dropDeleted(tx: Transaction) {
  const dropped = await tx.$executeRaw`
    DELETE FROM incoming USING "ImportedRow" taken
    WHERE taken."tokenHash" = unsubscribe AND taken.confirmed >= incoming.confirmed
      AND NOT EXISTS (SELECT FROM "UnsubscribeToken" WHERE "tokenHash" = unsubscribe)`;
  await tx.$executeRaw`
    INSERT INTO "ImportedRow" AS taken ("tokenHash", confirmed)
    SELECT unsubscribe, bool_or(confirmed) FROM incoming GROUP BY 1 ORDER BY 1
    ON CONFLICT ("tokenHash") DO UPDATE SET confirmed = true WHERE excluded.confirmed > taken.confirmed`;
  return dropped;
}

/** The record is of no use once no import can be repeated. */
export async function forgetImportedRows() {
  const imports = await db().job.findMany({ where: { kind: "import", dueAt: NEVER } });
  if (imports.length && !imports.some(({ cursor }) => isRepeatable(cursor)))
    await db().importedRow.deleteMany();
}
