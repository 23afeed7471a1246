import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { SECOND } from "./clock";
import { required } from "./config";
import { Prisma, PrismaClient } from "./generated/client";
import { log } from "./log";
import { singleton } from "./singleton";

export type * from "./generated/client";
export const { sql, raw, DbNull } = Prisma;
export type Sql = Prisma.Sql;
export type Json = Prisma.InputJsonValue;
export type Transaction = Prisma.TransactionClient;

const onError = (err: Error) => log().warn({ err }, "A database connection was lost");

const pool = () =>
  singleton("pool", () =>
    new pg.Pool({
      connectionString: required("DATABASE_URL"),
      max: 10,
      connectionTimeoutMillis: 15 * SECOND,
    }).on("error", onError),
  );

function connect() {
  const adapter = new PrismaPg(pool(), { onConnectionError: onError, disposeExternalPool: true });
  // Long enough for one release to be owed to a million destinations.
  return new PrismaClient({ adapter, transactionOptions: { maxWait: 15 * SECOND, timeout: 120 * SECOND } });
}

export const db = () => singleton("db", connect);

/**
 * For the busiest statements, whose cost is mostly Prisma's and the planner's: a prepared statement on the
 * same pool. Select no time through it, which the driver would read in the local zone.
 */
export async function prepared<Row extends pg.QueryResultRow>(name: string, statement: Sql) {
  const values = statement.values.map((value) => (value instanceof Date ? value.toISOString() : value));
  return (await pool().query<Row>({ name, text: statement.text, values })).rows;
}

/** Transactions that give the same name take turns from here on. For where there is no row to lock. */
export const takeTurns = (tx: Transaction, name: string) =>
  tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${name}))`;

/** A length of time, for arithmetic in SQL. */
export const interval = (ms: number) => sql`(${ms}::float8 * interval '1 millisecond')`;
