// The database that a backup is restored into.
import type pg from "pg";
import { SetupError } from "@/lib/platform/config";
import { withDatabase } from "../connect";
import { readFingerprint } from "../installation";
import { beginAlone, readApplied, type Migration } from "../migrate";
import { listEnums, listTables, namesOf, quoted } from "./catalogue";

/** What a process writes without anyone using it, and what a restore may therefore replace. */
const BOOKKEEPING = ["Installation", "Job", "Provider", "ScanSpend", "SignInLink", "Throttle"];

async function checkEmpty(client: pg.Client) {
  for (const { name } of await listTables(client)) {
    if (BOOKKEEPING.includes(name) || !(await client.query(`SELECT FROM ${quoted(name)} LIMIT 1`)).rowCount)
      continue;
    throw new SetupError(
      `The database is not empty (its table ${name} has rows), and a restore never overwrites. ` +
        "Set DATA_DIR to a new folder, or DATABASE_URL to a new database.",
    );
  }
}

/** Refuses a database that holds data, and otherwise says what it finds. It changes nothing. */
export function inspectTarget(url: string) {
  return withDatabase(url, async (client) => {
    const applied = await readApplied(client);
    await checkEmpty(client);
    const others = await client.query(`
      SELECT FROM pg_stat_activity
      WHERE datname = current_database() AND usename = current_user AND backend_type = 'client backend' AND pid <> pg_backend_pid()`);
    return {
      fingerprint: applied.length > 0 ? await readFingerprint(client) : undefined,
      inUse: !!others.rowCount,
    };
  });
}

/** Begins a transaction that has the tables to itself, and in which they are still empty. */
export async function beginOnEmpty(client: pg.Client) {
  await beginAlone(client);
  const tables = await listTables(client);
  await client.query(`LOCK TABLE ${namesOf(tables)}`);
  await checkEmpty(client);
  return tables;
}

/** Drops the empty tables and the types that these migrations made, so that fewer can be applied. */
export function undoMigrations(url: string, applied: Migration[]) {
  return withDatabase(url, async (client) => {
    const isOurs = (name: string) => applied.some(({ sql }) => sql.includes(quoted(name)));
    for (const { name } of await beginOnEmpty(client))
      if (isOurs(name)) await client.query(`DROP TABLE ${quoted(name)} CASCADE`);
    for (const { name } of await listEnums(client))
      if (isOurs(name)) await client.query(`DROP TYPE ${quoted(name)}`);
    await client.query("DROP TABLE _prisma_migrations; COMMIT");
  });
}
