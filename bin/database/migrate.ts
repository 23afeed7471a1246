import { hash, randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import pg from "pg";
import { SetupError } from "@/lib/platform/config";
import { inPackage } from "../paths.mjs";
import { withDatabase } from "./connect";

export const MIGRATIONS = inPackage("prisma/migrations");

export type Migration = { name: string; sql: string };

/** The key that Prisma's own tools lock, so that they and we wait for each other. */
const LOCK_KEY = 72707369;

const HISTORY_TABLE = `CREATE TABLE _prisma_migrations (
  id VARCHAR(36) PRIMARY KEY NOT NULL,
  checksum VARCHAR(64) NOT NULL,
  finished_at TIMESTAMPTZ,
  migration_name VARCHAR(255) NOT NULL,
  logs TEXT,
  rolled_back_at TIMESTAMPTZ,
  started_at TIMESTAMPTZ NOT NULL DEFAULT now(),
  applied_steps_count INTEGER NOT NULL DEFAULT 0
)`;

// Git may check a file out with either line ending.
export const checksum = ({ sql }: Migration) => hash("sha256", sql.replaceAll("\r\n", "\n"));

export function readMigrations(): Migration[] {
  if (!fs.existsSync(MIGRATIONS)) return [];
  const folders = fs.readdirSync(MIGRATIONS, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return folders
    .map(({ name }) => name)
    .sort()
    .map((name) => ({ name, sql: fs.readFileSync(path.join(MIGRATIONS, name, "migration.sql"), "utf8") }));
}

async function hasHistory(client: pg.Client) {
  return !!(await client.query("SELECT 1 WHERE to_regclass('_prisma_migrations') IS NOT NULL")).rowCount;
}

/** The migrations that a database has had, in order. One that is unknown or unfinished is refused. */
export async function readApplied(client: pg.Client, migrations = readMigrations()) {
  if (!(await hasHistory(client))) return [];
  const { rows } = await client.query<{ name: string; checksum: string; finished: boolean }>(
    `SELECT migration_name AS name, checksum, finished_at IS NOT NULL AS finished
     FROM _prisma_migrations WHERE rolled_back_at IS NULL`,
  );
  for (const row of rows) {
    if (!migrations.some((known) => known.name === row.name && checksum(known) === row.checksum)) {
      throw new SetupError(
        `The database has a migration "${row.name}" that this version of Shipbell does not know. ` +
          "Run the version that applied it, or use another database.",
      );
    }
    if (!row.finished) {
      throw new SetupError(
        `Migration "${row.name}" was left unfinished. Settle it with \`prisma migrate resolve\`.`,
      );
    }
  }
  return migrations.filter(({ name }) => rows.some((row) => row.name === name));
}

/** Begins a transaction beside which nobody migrates. The lock ends with it, as a pooler needs. */
export const beginAlone = (client: pg.Client) =>
  client.query(`BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(${LOCK_KEY})`);

/** Applies one migration, if any is pending. */
async function applyNext(client: pg.Client, migrations: Migration[]) {
  await beginAlone(client);
  if (!(await hasHistory(client))) await client.query(HISTORY_TABLE);
  const applied = await readApplied(client, migrations);
  const next = migrations.find((migration) => !applied.includes(migration));
  if (next) {
    await client.query(next.sql);
    // Prisma orders by `started_at`, whose default is from before the wait for the lock.
    await client.query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, started_at, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, statement_timestamp(), clock_timestamp(), 1)`,
      [randomUUID(), checksum(next), next.name],
    );
  }
  await client.query("COMMIT");
  return !!next;
}

/** Brings a database up to date. Any number of processes may do so at once. */
export async function migrate(url: string, migrations = readMigrations()) {
  try {
    await withDatabase(url, async (client) => {
      while (await applyNext(client, migrations));
    });
  } catch (error) {
    if (!(error instanceof pg.DatabaseError)) throw error;
    throw new SetupError(
      `The database could not be migrated (${error.message}). ` +
        "Give Shipbell a database of its own in DATABASE_URL, with a user that may create tables.",
    );
  }
}

/** For a command that needs this version's tables, and must not be the one to make them. */
export async function checkMigrated(client: pg.Client) {
  if ((await readApplied(client)).length === readMigrations().length) return;
  throw new SetupError(
    "The database is not migrated to this version. Start Shipbell on it, or correct DATABASE_URL.",
  );
}
