import { PrismaPg } from "@prisma/adapter-pg";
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

function connect() {
  const onError = (err: Error) => log().warn({ err }, "A database connection was lost");
  const adapter = new PrismaPg(
    { connectionString: required("DATABASE_URL"), max: 10, connectionTimeoutMillis: 15 * SECOND },
    { onPoolError: onError, onConnectionError: onError },
  );
  // Long enough for one release to be owed to a million destinations.
  return new PrismaClient({ adapter, transactionOptions: { maxWait: 15 * SECOND, timeout: 120 * SECOND } });
}

export const db = () => singleton("db", connect);

/** A length of time, for arithmetic in SQL. */
export const interval = (ms: number) => sql`(${ms}::float8 * interval '1 millisecond')`;
