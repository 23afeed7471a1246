// What a database holds is asked of its catalogue, so that no table is forgotten when one is added.
import pg from "pg";
import type { Table } from "./file";

export const quoted = pg.escapeIdentifier;

export const namesOf = (tables: Table[]) => tables.map(({ name }) => quoted(name)).join(", ");

export const copyTarget = ({ name, columns }: Table) => `${quoted(name)} (${columns.map(quoted).join(", ")})`;

/** For this transaction: no limit of the server's cuts it off, and values read the same on any other server. */
export const COPY_SETTINGS = `
  SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL row_security = off;
  SET LOCAL datestyle = 'ISO'; SET LOCAL intervalstyle = 'postgres'; SET LOCAL extra_float_digits = 3`;

/** All but the history of migrations and the tables of extensions. */
export async function listTables(client: pg.Client) {
  const { rows } = await client.query<Table>(`
    SELECT relname AS name, array_agg(attname::text ORDER BY attnum) AS columns
    FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    WHERE relnamespace = to_regnamespace(quote_ident(current_schema())) AND relkind = 'r' AND relname <> '_prisma_migrations'
      AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = pg_class.tableoid AND objid = pg_class.oid AND deptype = 'e')
    GROUP BY relname ORDER BY relname`);
  return rows;
}

export async function listEnums(client: pg.Client) {
  const { rows } = await client.query<{ name: string }>(
    "SELECT typname AS name FROM pg_type WHERE typtype = 'e' AND typnamespace = to_regnamespace(quote_ident(current_schema()))",
  );
  return rows;
}

/** The last value that each sequence gave. Links are derived from ids, so a deleted row's is never used again. */
export async function readSequences(client: pg.Client) {
  const { rows } = await client.query<[string, string]>({
    text: "SELECT sequencename, last_value FROM pg_sequences WHERE schemaname = current_schema() AND last_value IS NOT NULL",
    rowMode: "array",
  });
  return Object.fromEntries(rows);
}

/** Runs `load` without the tables' foreign keys and plain indexes, so in any order, and makes them once at the end. */
export async function withoutKeys(client: pg.Client, tables: Table[], load: () => Promise<void>) {
  const { rows } = await client.query<{ drop: string; create: string }>(
    `SELECT 1 AS step, format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS drop,
       format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) AS create
     FROM pg_constraint WHERE contype = 'f' AND conrelid = ANY($1::regclass[])
     UNION ALL SELECT 2, format('DROP INDEX %s', indexrelid::regclass), pg_get_indexdef(indexrelid)
     FROM pg_index WHERE indrelid = ANY($1::regclass[])
       AND NOT EXISTS (SELECT FROM pg_constraint WHERE conindid = indexrelid AND contype <> 'f')
     ORDER BY step`,
    [tables.map(({ name }) => quoted(name))],
  );
  for (const { drop } of rows) await client.query(drop);
  await load();
  for (const { create } of rows.reverse()) await client.query(create);
}
