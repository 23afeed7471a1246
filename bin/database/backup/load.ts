import { pipeline } from "node:stream/promises";
import type pg from "pg";
import { from as copyFrom } from "pg-copy-streams";
import { pauseSending } from "@/lib/delivery/pause-sending";
import { SetupError } from "@/lib/platform/config";
import { withDatabase } from "../connect";
import { checksum, migrate, readApplied, readMigrations } from "../migrate";
import { COPY_SETTINGS, copyTarget, namesOf, quoted, withoutKeys } from "./catalogue";
import { openBackup, skip, type Header } from "./file";
import { beginOnEmpty, undoMigrations } from "./target";

/** The migrations that a backup's database had. One that is not known here is refused. */
export function migrationsOf(file: string, header: Header) {
  const known = readMigrations();
  return header.migrations.map((had) => {
    const migration = known.find((each) => each.name === had.name && checksum(each) === had.checksum);
    if (migration) return migration;
    throw new SetupError(
      `${file} is from a newer Shipbell, whose migration ${JSON.stringify(had.name)} this one does not know. ` +
        "Restore it with that version.",
    );
  });
}

async function fill(client: pg.Client, file: string) {
  const present = await beginOnEmpty(client);
  const { header, nextPart } = await openBackup(file);
  // The others are another program's, which shared the database.
  const tables = header.tables.filter((table) => present.some(({ name }) => name === table.name));
  let rows = 0;

  await client.query(`${COPY_SETTINGS}; TRUNCATE ${namesOf(tables)}`);
  await withoutKeys(client, tables, async () => {
    for (const table of header.tables) {
      if (!tables.includes(table)) {
        await skip(nextPart());
        continue;
      }
      const copy = client.query(copyFrom(`COPY ${copyTarget(table)} FROM STDIN`));
      await pipeline(nextPart(), copy);
      rows += copy.rowCount;
    }
  });
  for (const [name, last] of Object.entries(header.sequences))
    await client.query("SELECT setval(to_regclass($1), $2)", [quoted(name), last]);
  await client.query(`ANALYZE ${namesOf(tables)}`);
  return { rows, leftOut: header.tables.filter((table) => !tables.includes(table)).map(({ name }) => name) };
}

/**
 * Loads a verified backup into an empty database, at the backup's own migrations, and then brings it up to date.
 * The rows and the pause of sending commit together, just after `beforeCommit`.
 */
export async function load(url: string, file: string, header: Header, beforeCommit: () => Promise<void>) {
  const level = migrationsOf(file, header);
  const applied = await withDatabase(url, readApplied);
  if (applied.length > level.length) await undoMigrations(url, applied);
  // Each in a transaction of its own, as PostgreSQL needs for a new value of an enum.
  await migrate(url, level);

  const loaded = await withDatabase(url, async (client) => {
    const filled = await fill(client, file);
    if ((await readApplied(client)).length > level.length)
      throw new SetupError("Another process migrated the database meanwhile. Stop it, and restore again.");
    await pauseSending(`Restored from the backup of ${header.takenAt}.`, ({ text, values }) =>
      client.query(text, values),
    );
    await beforeCommit();
    await client.query("COMMIT");
    return filled;
  });
  await migrate(url);
  return loaded;
}
