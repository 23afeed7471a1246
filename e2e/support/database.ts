import { randomBytes } from "node:crypto";
import { withDatabase } from "@/bin/database/connect";

export const TEMPLATE = "migrated";

export function databaseUrl(name: string) {
  const url = new URL(process.env.TEST_POSTGRES_URL!);
  url.pathname = name;
  return url.href;
}

async function administer(statement: string) {
  await withDatabase(databaseUrl("postgres"), (client) => client.query(statement));
}

async function copyOf(template: string) {
  const name = `test_${randomBytes(8).toString("hex")}`;
  await administer(`CREATE DATABASE ${name} TEMPLATE ${template}`);
  return { url: databaseUrl(name), drop: () => administer(`DROP DATABASE IF EXISTS ${name} WITH (FORCE)`) };
}

/** A migrated database with no rows, on the test run's PostgreSQL. */
export const createDatabase = () => copyOf(TEMPLATE);

export const createUnmigratedDatabase = () => copyOf("template0");
