import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { withDatabase } from "@/bin/database/connect";
import { inspectProcess } from "@/bin/system/processes.mjs";
import { settings } from "@/lib/platform/config";
import { serve, serveOutside } from "./support/commands";
import { createUnmigratedDatabase } from "./support/database";
import { reservePort } from "./support/ports";
import { spawnProduct, temporaryFolder } from "./support/product";

/** With no timer, which loads the rest of the product. */
const start = (env = {}, options = {}) => serve({ SCHEDULER: "external", ...env }, options);

const read = (...parts) => fs.readFileSync(path.join(...parts), "utf8");
const health = async (url) => (await fetch(`${url}/health`)).status;
const ended = (pid) => expect.poll(() => inspectProcess(pid), { timeout: 30_000 }).toBeUndefined();

function postgresOf({ dataDir }) {
  const [pid, , , port] = read(dataDir, "postgres/postmaster.pid").split("\n");
  const address = (password) => `postgresql://shipbell:${password}@127.0.0.1:${port}/postgres`;
  const query = (sql, password = read(dataDir, "postgres/shipbell-password")) =>
    withDatabase(address(password), async (client) => (await client.query(sql)).rows);
  return { pid: Number(pid), query };
}

describe("a first start", () => {
  test("serves on loopback, says where to go, and keeps its secrets to itself", async () => {
    const product = await serve({ LANG: "xx_XX.ISO-8859-1", LC_ALL: "xx_XX.ISO-8859-1", PGPORT: "nonsense" });
    expect(await health(product.url)).toBe(200);
    expect(await health(product.url.replace("localhost", "127.0.0.1"))).toBe(200);

    expect(product.output()).toContain(`${product.url}/api-docs`);
    expect(product.output()).toContain(path.join(product.dataDir, "api-key"));
    expect(product.mailboxUrl).toMatch(/\/mailbox\/[0-9a-f]{64}$/);
    expect(product.output()).not.toContain("Next.js");
    for (const file of ["api-key", "auth-secret", "postgres/shipbell-password"]) {
      expect(fs.statSync(path.join(product.dataDir, file)).mode & 0o777).toBe(0o600);
      expect(product.output()).not.toContain(read(product.dataDir, file));
    }

    const { query } = postgresOf(product);
    const names = "'listen_addresses', 'unix_socket_directories', 'server_encoding', 'fsync'";
    const rows = await query(`SELECT setting FROM pg_settings WHERE name IN (${names}) ORDER BY name`);
    expect(rows.map((row) => row.setting)).toEqual(["on", "127.0.0.1", "UTF8", ""]);
    await expect(query("SELECT 1", "guess")).rejects.toThrow(/refused the password/);
  });

  test("reads .env, where the real environment wins", async () => {
    const cwd = temporaryFolder();
    fs.writeFileSync(path.join(cwd, ".env"), 'PORT=nonsense\nBASE_URL="https://releases.example.com"\n');
    const product = await start({ HOST: "127.0.0.1", DATA_DIR: "nested/data", API_KEY: "my-key" }, { cwd });
    expect(product.output()).toMatch(/Site +https:\/\/releases\.example\.com\n/);
    expect(product.output()).toContain("Mail waits until RESEND_API_KEY or SMTP_URL is set");
    expect(product.output()).not.toContain("my-key");
    expect(product.mailboxUrl).toBeUndefined();
    expect(fs.readdirSync(path.join(cwd, "nested/data"))).toContain("postgres");
  });

  test("warns of a mail provider with no sender", async () => {
    const product = await serveOutside({ RESEND_API_KEY: "re_test" });
    expect(product.output()).toMatch(/Warning +EMAIL_FROM is not set/);
    expect(product.mailboxUrl).toBeUndefined();
  });
});

describe("stopping", () => {
  const DATA_DIR = temporaryFolder();

  test.each(["SIGINT", "SIGTERM", "SIGHUP"])("%s, sent twice, ends everything with 0", async (signal) => {
    const product = await serve({ DATA_DIR });
    const postgres = postgresOf(product);
    process.kill(-product.pid, signal);
    process.kill(product.pid, signal);
    expect(await product.exited).toBe(0);
    expect(inspectProcess(postgres.pid)).toBeUndefined();
    expect(product.output()).not.toMatch(/lost|error/i);
  });

  test("a crash stops PostgreSQL", async () => {
    const NODE_OPTIONS = `--import=data:text/javascript,process.on('SIGUSR2',()=>process.exit(7))`;
    const product = await start({ DATA_DIR, NODE_OPTIONS });
    const postgres = postgresOf(product);
    process.kill(product.pid, "SIGUSR2");
    expect(await product.exited).toBe(7);
    await ended(postgres.pid);
  });

  test("losing PostgreSQL ends the launcher, which says so", async () => {
    const product = await serve({ DATA_DIR });
    process.kill(postgresOf(product).pid, "SIGKILL");
    expect(await product.exited).toBe(1);
    expect(product.output()).toContain("The embedded PostgreSQL stopped.");
  });

  test.each(["SIGINT", "SIGKILL"])(
    "`npm start` skips what is done, and ends when npm gets %s",
    async (signal) => {
      // Blank, so that the checkout's own .env has no say.
      const names = Object.keys(settings.shape).filter((name) => name !== "PORT" && name !== "DATA_DIR");
      const env = {
        ...Object.fromEntries(names.map((name) => [name, ""])),
        DATA_DIR,
        npm_config_update_notifier: "false",
      };
      const product = await start(env, { command: ["npm", "start"], cwd: process.cwd() });
      const postgres = postgresOf(product);
      expect(product.output()).not.toMatch(/Installing|Generating|Building/);
      process.kill(product.pid, signal);
      expect(await product.exited).toBe(signal === "SIGINT" ? 0 : null);
      expect(inspectProcess(postgres.pid)).toBeUndefined();
      await expect(health(product.url)).rejects.toThrow();
    },
  );
});

test("the next start has the same data and secrets, however the last one ended", async () => {
  const env = { PORT: String(await reservePort()), DATA_DIR: temporaryFolder() };
  const first = await start(env);
  await postgresOf(first).query("CREATE TABLE kept (how text)");
  let product = first;
  const kept = [];

  async function startAgainAfter(how, interrupt) {
    const postgres = postgresOf(product);
    await postgres.query(`INSERT INTO kept VALUES ('größe, ${how}')`);
    kept.push({ how: `größe, ${how}` });
    await interrupt(postgres);
    await product.exited;

    product = await start(env);
    expect(inspectProcess(postgres.pid), how).toBeUndefined();
    expect(await postgresOf(product).query("SELECT * FROM kept"), how).toEqual(expect.arrayContaining(kept));
    expect([product.apiKey, product.mailboxUrl], how).toEqual([first.apiKey, first.mailboxUrl]);
  }

  await startAgainAfter("a stop", () => product.stop());
  await startAgainAfter("kill -9 of the launcher", () => product.kill());
  await startAgainAfter("kill -9 of its group", () => process.kill(-product.pid, "SIGKILL"));

  // PostgreSQL minds only processes of its own user.
  const bystander = spawn("sleep", ["600"], { uid: process.getuid() || 65534, cwd: "/" });
  onTestFinished(() => void bystander.kill());
  await startAgainAfter("kill -9 of PostgreSQL too, and another program has the ids", async (postgres) => {
    await product.kill();
    process.kill(postgres.pid, "SIGKILL");
    const pidFile = path.join(env.DATA_DIR, "postgres/postmaster.pid");
    fs.writeFileSync(pidFile, read(pidFile).replace(/^\d+/, bystander.pid));
    const locks = path.join(env.DATA_DIR, "lock");
    const [claim] = fs.readdirSync(locks);
    fs.renameSync(path.join(locks, claim), path.join(locks, claim.replace(/^\d+/, bystander.pid)));
  });
  expect(inspectProcess(bystander.pid)).toBeDefined();
});

test("kill -9 while the database is first being made does not spoil the next start", async () => {
  const DATA_DIR = temporaryFolder();
  const drafts = () => fs.readdirSync(DATA_DIR).filter((name) => name.includes("draft"));
  const first = await spawnProduct({ DATA_DIR });
  await expect.poll(drafts, { interval: 5, timeout: 30_000 }).toHaveLength(1);
  first.child.kill("SIGKILL");
  expect(await health((await start({ DATA_DIR })).url)).toBe(200);
  expect(drafts()).toEqual([]);
});

describe("several instances", () => {
  test("of two launched at once on one DATA_DIR, one serves and the other is refused", async () => {
    const DATA_DIR = temporaryFolder();
    const results = await Promise.allSettled([start({ DATA_DIR }), start({ DATA_DIR })]);
    expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
    const winner = results.find(({ value }) => value).value;
    expect(results.find(({ reason }) => reason).reason.message).toMatch(`as process ${winner.pid}. Stop it`);
    expect(await postgresOf(winner).query("SELECT 1 AS one")).toEqual([{ one: 1 }]);
  });

  test("a copy of a live DATA_DIR runs beside the original", async () => {
    const original = await start();
    const DATA_DIR = temporaryFolder();
    fs.cpSync(original.dataDir, DATA_DIR, { recursive: true });
    fs.chmodSync(path.join(DATA_DIR, "postgres"), 0o700);
    const copy = await start({ DATA_DIR });
    expect(postgresOf(copy).pid).not.toBe(postgresOf(original).pid);
    expect([await health(original.url), await health(copy.url)]).toEqual([200, 200]);
  });

  test("three migrate one outside database at once, and need no DATA_DIR", async () => {
    const database = await createUnmigratedDatabase();
    onTestFinished(database.drop);
    const DATA_DIR = path.join(temporaryFolder(), "unused");
    const env = { DATABASE_URL: database.url, AUTH_SECRET: "a".repeat(32), API_KEY: "key", DATA_DIR };
    const products = await Promise.all([start(env), start(env), start(env)]);
    expect(await Promise.all(products.map(({ url }) => health(url)))).toEqual([200, 200, 200]);
    expect(fs.existsSync(DATA_DIR)).toBe(false);
  });
});
