import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, beforeEach, expect, test } from "vitest";
import { withDatabase } from "@/bin/database/connect";
import { startGitHub } from "./stand-ins/github";
import { startResend } from "./stand-ins/resend";
import { newDatabase, refusal, serve, settingsFor, succeed } from "./support/commands";
import { temporaryFolder } from "./support/product";
import { addSubscribers, followThroughApi, tokenIn } from "./support/subscribers";

let github, resend, repo, settings, file;

beforeEach(async () => {
  [github, resend] = await Promise.all([startGitHub(), startResend()]);
  repo = github.addRepo("acme/widget");
  repo.release("v1.0.0");
  file = path.join(temporaryFolder(), "site.backup");
  settings = settingsFor(github, resend);
});
afterEach(() => Promise.all([github.close(), resend.close()]));

const AUTH_SECRET = "a secret from the environment";

const alerts = () =>
  resend.mails.map(({ subject }) => subject).filter((subject) => subject.startsWith("New"));
const status = async (site, route) => (await fetch(site.url + route)).status;

async function askToFollow(site, email) {
  const body = new URLSearchParams({ email, repo: "acme/widget" });
  await fetch(`${site.url}/api/subscribe`, { method: "POST", headers: { "x-api-key": site.apiKey }, body });
}

test("a running embedded installation moves to an outside PostgreSQL, and its old links and key work", async () => {
  const old = await serve(settings);
  await followThroughApi(old, resend, "acme/widget");
  await askToFollow(old, "bob@example.com");
  repo.release("v1.1.0");
  await old.tick({ all: true });
  const [alert, invitation] = ["ada", "bob"].map((name) => resend.mailsTo(`${name}@example.com`).at(-1));

  expect(await succeed(["backup", file], { DATA_DIR: old.dataDir })).toMatch(
    /holds the generated AUTH_SECRET and API_KEY/,
  );
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);
  expect(fs.readdirSync(path.dirname(file))).toEqual(["site.backup"]);
  expect(await status(old, "/ready")).toBe(200);
  await old.stop();

  const target = { DATABASE_URL: (await newDatabase()).url, DATA_DIR: path.join(temporaryFolder(), "new") };
  expect(await succeed(["restore", file], target)).toMatch(/Sending is paused\. Nothing is waiting\./);
  expect(fs.statSync(path.join(target.DATA_DIR, "auth-secret")).mode & 0o777).toBe(0o600);
  const moved = await serve({ ...settings, ...target });
  expect(moved.apiKey).toBe(old.apiKey);
  expect(moved.output()).toMatch(/Paused +Sending is paused/);
  expect(moved.output()).toMatch(/"level":"warn".*shipbell resume/);

  expect(await status(moved, `/api/confirm/${tokenIn(invitation, "confirm")}`)).toBe(200);
  expect(await status(moved, `/api/unsubscribe/${tokenIn(alert, "unsubscribe")}`)).toBe(200);
  await askToFollow(moved, "cy@example.com");
  repo.release("v1.2.0");
  resend.mails.length = 0;
  await moved.tick({ all: true });
  expect(resend.mails).toEqual([]);

  expect(await succeed(["resume"], target)).toMatch(
    /^Waiting: 1 alert and 1 confirmation.*\nSending is resumed/,
  );
  await moved.tick();
  expect(resend.mails.map(({ to, subject }) => `${to} ${subject}`).sort()).toEqual([
    "bob@example.com New release: acme/widget v1.2.0",
    "cy@example.com Confirm your subscription to acme/widget",
  ]);
});

test("a stopped embedded installation is restored into one that was started once, whose secrets are set aside", async () => {
  const [old, fresh] = await Promise.all([serve(settings), serve({ ...settings, SCHEDULER: "internal" })]);
  await followThroughApi(old, resend, "acme/widget");
  await Promise.all([old.stop(), fresh.tick()]);
  const cwd = temporaryFolder();
  await succeed(["backup"], { DATA_DIR: old.dataDir }, { cwd });
  expect(fs.existsSync(path.join(old.dataDir, "postgres/postmaster.pid"))).toBe(false);
  const [name] = fs.readdirSync(cwd);
  expect(name).toMatch(/^shipbell-\d{8}T\d{6}Z\.backup$/);

  const restore = [["restore", name], { DATA_DIR: fresh.dataDir }, { cwd }];
  expect(await refusal(...restore)).toMatch(/running on this database with another secret.* Stop it/);
  await fresh.stop();
  await succeed(...restore);
  const aside = fs.readdirSync(fresh.dataDir).find((name) => name.startsWith("api-key.replaced-"));
  expect(fs.readFileSync(path.join(fresh.dataDir, aside), "utf8")).toBe(fresh.apiKey);

  const restored = await serve({ ...settings, DATA_DIR: fresh.dataDir });
  const list = await fetch(`${restored.url}/api/subscriptions?email=ada@example.com`, {
    headers: { "x-api-key": old.apiKey },
  });
  expect(await list.json()).toMatchObject([{ repo: "acme/widget", confirmed: true }]);
});

test("every row, index, key and sequence comes back, whatever the text and the servers' settings", async () => {
  const [source, target] = [await newDatabase(), await newDatabase()];
  const site = await serve({
    ...settings,
    DATABASE_URL: source.url,
    AUTH_SECRET,
    API_KEY: "the-operator-key",
  });
  await followThroughApi(site, resend, "acme/widget");
  await addSubscribers(source.url, "acme/widget", 20_000);
  await site.stop();
  await source.query(`UPDATE "Release" SET notes = $1, title = ''`, ["\\.\n\\N\t\r\n\u2028größe 🔔\\"]);
  await source.query(`DELETE FROM "Address" WHERE id > 19000`);
  const expected = await source.contents();
  const datestyle = (database, style) =>
    `${database.url}&options=${encodeURIComponent(`-c datestyle=${style}`)}`;

  const said = await succeed(["backup", file], { DATABASE_URL: datestyle(source, "SQL,DMY"), AUTH_SECRET });
  expect(said).toMatch(/does not hold AUTH_SECRET\. Keep that too/);
  await succeed(["restore", file], { DATABASE_URL: datestyle(target, "SQL,MDY"), AUTH_SECRET });

  const restored = await target.contents();
  restored.Provider = restored.Provider.filter(({ id }) => id !== "sending");
  expect({ ...restored, _prisma_migrations: [] }).toEqual({ ...expected, _prisma_migrations: [] });
  const shape = `SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
    UNION SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = 'public'::regnamespace
    UNION SELECT sequencename || last_value FROM pg_sequences ORDER BY 1`;
  expect(await target.query(shape)).toEqual(await source.query(shape));
});

test("a backup is of one moment, though rows are committed while it runs", async () => {
  const [source, target] = [await newDatabase(), await newDatabase()];
  await followThroughApi(
    await serve({ ...settings, DATABASE_URL: source.url, AUTH_SECRET }),
    resend,
    "acme/widget",
  );
  await withDatabase(source.url, async (holder) => {
    await holder.query('BEGIN; LOCK TABLE "UnsubscribeToken"');
    const backingUp = succeed(["backup", file], { DATABASE_URL: source.url, AUTH_SECRET });
    const waiting = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'relation'`;
    await expect.poll(() => source.query(waiting), { timeout: 30_000 }).toHaveLength(1);
    await addSubscribers(source.url, "acme/widget", 5);
    await holder.query("COMMIT");
    await backingUp;
  });
  await succeed(["restore", file], { DATABASE_URL: target.url, AUTH_SECRET });
  expect(await target.query('SELECT email FROM "Address"')).toEqual([{ email: "ada@example.com" }]);
});

test("an old backup, restored beneath a running timer, repeats nothing after --discard-queued", async () => {
  const [source, target] = [await newDatabase(), await newDatabase()];
  const tagged = github.addRepo("acme/tags-only");
  tagged.tag("v1.0.0");
  const old = await serve({ ...settings, DATABASE_URL: source.url, AUTH_SECRET });
  await followThroughApi(old, resend, "acme/tags-only");
  await followThroughApi(old, resend, "acme/widget");

  // The backup holds one alert in a batch under way, and its seen set lacks two that are told afterwards.
  repo.release("v1.1.0");
  resend.onMail = () => succeed(["backup", file], { DATABASE_URL: source.url, AUTH_SECRET });
  await old.tick({ all: true });
  resend.onMail = undefined;
  repo.release("v1.2.0");
  tagged.tag("v1.1.0");
  await old.tick({ all: true });
  expect(alerts()).toHaveLength(3);
  await old.stop();
  // A baseline begins at a whole second.
  await sleep(1000);
  resend.mails.length = resend.requests.length = 0;

  const shared = { DATABASE_URL: target.url, AUTH_SECRET };
  const site = await serve({ ...settings, ...shared, SCHEDULER: "internal" });
  expect(await succeed(["restore", file], shared)).toMatch(/Waiting: 1 alert and 0 confirmations/);
  await askToFollow(site, "new@example.com");
  await site.tick();
  expect(site.output()).toContain("Sending is paused");
  expect(resend.requests).toEqual([]);

  expect(await succeed(["resume", "--discard-queued"], shared)).toMatch(
    /Discarded .* Of 2 followed projects/,
  );
  await site.tick({ all: true });
  expect(resend.mails.map(({ to }) => to[0])).toEqual(["new@example.com"]);
  expect(await target.query('SELECT * FROM "Batch"')).toEqual([]);

  repo.release("v1.3.0");
  await site.tick({ all: true });
  expect(alerts()).toEqual(["New release: acme/widget v1.3.0"]);
});

test("with no pause, resume discards nothing", async () => {
  const database = await newDatabase();
  const shared = { DATABASE_URL: database.url, AUTH_SECRET };
  expect(await refusal(["resume"], shared)).toMatch(/not migrated/);
  const site = await serve({ ...settings, ...shared });
  await followThroughApi(site, resend, "acme/widget");
  await site.stop();
  const before = await database.contents();
  expect(await succeed(["resume", "--discard-queued"], shared)).toMatch(/^Sending is not paused/);
  expect(await database.contents()).toEqual(before);
});
