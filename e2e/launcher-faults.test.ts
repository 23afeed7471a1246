import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:net";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { withDatabase } from "@/bin/database/connect";
import { createDatabase, createUnmigratedDatabase, databaseUrl } from "./support/database";
import { reservePort } from "./support/ports";
import { spawnProduct, startProduct, temporaryFolder } from "./support/product";

const shipbell = (...args) => ({ command: [process.execPath, path.resolve("dist/shipbell.js"), ...args] });

/** The one line with which a start fails. */
async function refusal(settings, options = {}) {
  const { env, child, ready, exited, output } = await spawnProduct(settings, options);
  onTestFinished(() => void child.kill());
  expect(await ready).toBe(false);
  expect(await exited).toBe(1);
  expect(output()).toMatch(/^.+\n$/);
  expect(fs.existsSync(path.join(env.DATA_DIR, "postgres/postmaster.pid"))).toBe(false);
  return output();
}

test.each([
  [{ PORT: "eighty" }, /^PORT must be a whole number/],
  [{ DATABASE_URL: "mysql://me:hunter2@localhost/db" }, /^DATABASE_URL must be a URL such as(?!.*hunter2)/],
  [{ VERCEL: "1" }, /^AUTH_SECRET must be set on Vercel/],
  [{ HOST: "192.0.2.1" }, /^HOST 192\.0\.2\.1 is not an address of this machine\. Unset it/],
  [{ DATA_DIR: "/dev/null/data" }, /^DATA_DIR \/dev\/null\/data cannot be used .* Set it to a folder/],
  [{ DATA_DIR: "/proc/shipbell/data" }, /^DATA_DIR \/proc\/shipbell\/data cannot be used/],
])("%j is refused", async (settings, line) => {
  expect(await refusal(settings)).toMatch(line);
});

test("a taken port is refused before anything is written", async () => {
  const PORT = String(await reservePort());
  const holder = createServer().listen(Number(PORT), "127.0.0.1");
  onTestFinished(() => void holder.close());
  await once(holder, "listening");
  const DATA_DIR = temporaryFolder();
  expect(await refusal({ PORT, DATA_DIR })).toMatch(new RegExp(`^Port ${PORT} is already in use.* set PORT`));
  expect(fs.readdirSync(DATA_DIR)).toEqual([]);
});

test.each([
  [{ port: await reservePort() }, /^Cannot connect to PostgreSQL at 127\.0\.0\.1:\d+ .*ECONNREFUSED/],
  [{ password: "hunter2" }, /refused the password of user "shipbell"/],
  [{ pathname: "missing" }, /has no database "missing"/],
])("a DATABASE_URL with %j is refused, and its password is not shown", async (change, cause) => {
  const url = Object.assign(new URL(databaseUrl("postgres")), change);
  const line = await refusal({ DATABASE_URL: url.href });
  expect(line).toMatch(cause);
  expect(line).toContain("DATABASE_URL");
  expect(line).not.toContain(url.password);
});

test("a preview deployment migrates nothing", async () => {
  const database = await createUnmigratedDatabase();
  onTestFinished(database.drop);
  const settings = { VERCEL: "1", VERCEL_ENV: "preview", AUTH_SECRET: "a secret of the deployment" };
  await (await startProduct({ ...settings, DATABASE_URL: database.url })).stop();
  const tables = await withDatabase(database.url, (client) =>
    client.query("SELECT FROM pg_tables WHERE schemaname = 'public'"),
  );
  expect(tables.rowCount).toBe(0);
});

test("a database from a later version is refused", async () => {
  const database = await createDatabase();
  onTestFinished(database.drop);
  await withDatabase(database.url, (client) =>
    client.query(`INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at)
                  VALUES ('1', '', '9999_later', now())`),
  );
  expect(await refusal({ DATABASE_URL: database.url })).toMatch(
    /"9999_later" .* does not know\. Run the version/,
  );
});

test("another secret is refused, and the first still works", async () => {
  const settings = { DATA_DIR: temporaryFolder(), SCHEDULER: "external" };
  await (await startProduct(settings)).stop();
  expect(await refusal({ ...settings, AUTH_SECRET: "b".repeat(32) })).toMatch(
    /another AUTH_SECRET.* Set AUTH_SECRET/,
  );
  expect(await (await startProduct(settings)).stop()).toBe(0);
});

test("the data of another PostgreSQL version is refused untouched", async () => {
  const DATA_DIR = temporaryFolder();
  fs.mkdirSync(path.join(DATA_DIR, "postgres"));
  fs.writeFileSync(path.join(DATA_DIR, "postgres/PG_VERSION"), "17\n");
  expect(await refusal({ DATA_DIR })).toMatch(/PostgreSQL 17, and the embedded one is 18/);
  expect(fs.readdirSync(DATA_DIR, { recursive: true })).toEqual(["postgres", "postgres/PG_VERSION"]);
  expect(fs.statSync(path.join(DATA_DIR, "postgres")).uid).toBe(process.getuid());
});

test("an unknown command or argument is refused, and help lists the commands", async () => {
  expect(await refusal({}, shipbell("strat"))).toMatch(/no command "strat"/);
  expect(await refusal({}, shipbell("start", "--port=1"))).toMatch(/takes no arguments/);
  const help = await spawnProduct({}, shipbell("--help"));
  expect(await help.exited).toBe(0);
  expect(help.output()).toMatch(/^ {2}start +\w/m);
});

test("tests cannot point the product at an outside upstream", async () => {
  await expect(spawnProduct({ GITHUB_API_URL: "https://github.invalid" }, shipbell("help"))).rejects.toThrow(
    /loopback/,
  );
});
