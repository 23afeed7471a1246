import { ago, DAY, HOUR, now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { CONFIRM_WITHIN } from "@/lib/subscriptions/tokens";

const REPORT_LASTS = 7 * DAY;

/** Forgets old sign-up links and imports, and readers who were removed long ago. An unsubscribe stays. */
export async function forgetReaders(removedBefore: Date) {
  // The time to confirm does not run while the mail is held up.
  await db().$executeRaw`
    UPDATE "ReaderRequest" request SET "createdAt" = ${now()} WHERE NOT used AND "createdAt" < ${ago(HOUR)} AND EXISTS (
      SELECT FROM "Delivery" WHERE "destinationId" = request."destinationId" AND key = "deliveryKey" AND "settledAt" IS NULL)`;
  await db().readerRequest.deleteMany({ where: { createdAt: { lt: ago(CONFIRM_WITHIN) } } });
  await db().$executeRaw`
    DELETE FROM "Reader" WHERE status <> 'active' AND "endedAt" IS NULL AND "removedAt" < ${removedBefore}`;
  const neverArrived = { topicId: null, createdAt: { lt: ago(HOUR) } };
  await db().readerImport.deleteMany({
    where: { OR: [neverArrived, { finishedAt: { lt: ago(REPORT_LASTS) } }] },
  });
}
