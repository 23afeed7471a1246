// Claiming a row pushes its due time a lease ahead and stamps it with a token. If the worker dies, the row
// simply falls due again. Every write that finishes the work names the token, so a late worker changes nothing.
import { randomUUID } from "node:crypto";
import { fromNow, SECOND } from "./clock";
import { db, raw, sql, type Sql } from "./db";
import { log } from "./log";

const LEASE = 20 * SECOND;
const RENEW_EVERY = 5 * SECOND;

type LeasedTable = "Project" | "Batch" | "Job";

export type Claimed<Row> = Row & { leaseToken: string; wasDueAt: Date };

export const newLease = () => ({ leaseToken: randomUUID(), dueAt: fromNow(LEASE) });

/** Ends a SELECT of due rows, so that each worker gets rows of `table` that no other holds. */
export const skipLocked = (table: string) => raw(`FOR NO KEY UPDATE OF "${table}" SKIP LOCKED`);

/** Takes the rows that have waited longest. */
export function claim<Row>(table: LeasedTable, options: { dueBy: Date; limit: number; where?: Sql }) {
  const { leaseToken, dueAt } = newLease();
  const name = raw(`"${table}"`);
  return db().$queryRaw<Claimed<Row>[]>`
    WITH due AS MATERIALIZED (
      SELECT id, "dueAt" FROM ${name}
      WHERE "dueAt" <= ${options.dueBy} AND ${options.where ?? sql`true`}
      ORDER BY "dueAt" LIMIT ${options.limit} ${skipLocked(table)}
    )
    UPDATE ${name} claimed SET "dueAt" = ${dueAt}, "leaseToken" = ${leaseToken}::uuid
    FROM due WHERE claimed.id = due.id
    RETURNING claimed.*, due."dueAt" AS "wasDueAt"`;
}

/** Keeps the lease on rows that were claimed together for as long as the work takes. */
export async function holding<T>(
  table: LeasedTable,
  rows: { id: number | string; leaseToken: string }[],
  work: () => Promise<T>,
) {
  const name = raw(`"${table}"`);
  const renew = () => db().$executeRaw`
    UPDATE ${name} SET "dueAt" = ${fromNow(LEASE)} WHERE id IN (
      SELECT id FROM ${name}
      WHERE id = ANY(${rows.map((row) => row.id)}) AND "leaseToken" = ${rows[0]?.leaseToken}::uuid
      ${skipLocked(table)}
    )`;
  const timer = setInterval(() => {
    renew().catch((err: unknown) => log().warn({ err, table }, "A lease could not be renewed"));
  }, RENEW_EVERY);
  try {
    return await work();
  } finally {
    clearInterval(timer);
  }
}
