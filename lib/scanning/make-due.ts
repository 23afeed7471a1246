import { now } from "@/lib/platform/clock";
import { db, sql, type Sql, type Transaction } from "@/lib/platform/db";

/**
 * Makes followed projects due now, keeping the place of those already waiting.
 * A check under way may have looked too early, so it loses its lease.
 */
export function makeDue(where: Sql = sql`true`, client: Transaction = db()) {
  return client.$executeRaw`
    UPDATE "Project" SET "dueAt" = ${now()}, "leaseToken" = NULL WHERE id IN (
      SELECT id FROM "Project" WHERE "dueAt" > ${now()} AND ${where} ORDER BY id FOR NO KEY UPDATE
    )`;
}
