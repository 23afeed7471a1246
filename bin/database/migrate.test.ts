import { hash } from "node:crypto";
import { afterEach, beforeEach, expect, test } from "vitest";
import { createUnmigratedDatabase } from "@/e2e/support/database";
import { withDatabase } from "./connect";
import { migrate } from "./migrate";

const first = {
  name: "0001_first",
  sql: "CREATE TYPE mood AS ENUM ('calm'); CREATE TABLE notes (mood mood);\n",
};
const second = { name: "0002_second", sql: "ALTER TYPE mood ADD VALUE 'glad';" };
// PostgreSQL allows this only once the second has committed.
const third = { name: "0003_third", sql: "INSERT INTO notes VALUES ('glad');" };

let database;
beforeEach(async () => {
  database = await createUnmigratedDatabase();
});
afterEach(() => database.drop());

const query = async (sql) => (await withDatabase(database.url, (client) => client.query(sql))).rows;
const history = () =>
  query(`SELECT migration_name AS name, checksum FROM _prisma_migrations
         WHERE finished_at >= started_at AND applied_steps_count = 1 ORDER BY started_at`);

test("eight at once apply each migration once, in order, and record it as Prisma does", async () => {
  const all = [first, second, third];
  await Promise.all(Array.from({ length: 8 }, () => migrate(database.url, all)));
  expect(await query("SELECT * FROM notes")).toEqual([{ mood: "glad" }]);
  expect(await history()).toEqual(all.map(({ name, sql }) => ({ name, checksum: hash("sha256", sql) })));
});

test("a migration that fails leaves nothing of itself", async () => {
  const broken = { name: "0002_broken", sql: "CREATE TABLE half (); CREATE TABLE notes ();" };
  await expect(migrate(database.url, [first, broken])).rejects.toThrow(/"notes" already exists/);
  expect(await query("SELECT to_regclass('half') AS half")).toEqual([{ half: null }]);
  expect(await history()).toHaveLength(1);
});

test("a database with a newer or an edited migration is refused", async () => {
  await migrate(database.url, [first, second]);
  await expect(migrate(database.url, [first])).rejects.toThrow(/"0002_second" .* does not know/);
  const edited = { ...second, sql: "SELECT 1" };
  await expect(migrate(database.url, [first, edited, third])).rejects.toThrow(
    /"0002_second" .* does not know/,
  );
  expect(await query("SELECT * FROM notes")).toEqual([]);
});

test("line endings do not make a migration another", async () => {
  await migrate(database.url, [first]);
  await migrate(database.url, [{ ...first, sql: first.sql.replace("\n", "\r\n") }]);
  expect(await history()).toHaveLength(1);
});

test("a migration that Prisma left unfinished is refused", async () => {
  await migrate(database.url, [first]);
  await query("UPDATE _prisma_migrations SET finished_at = NULL");
  await expect(migrate(database.url, [first])).rejects.toThrow(/unfinished/);
});
