import { hash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { startGitHub } from "./stand-ins/github";
import { startResend } from "./stand-ins/resend";
import { newDatabase, refusal, serve, settingsFor, succeed } from "./support/commands";
import { temporaryFolder } from "./support/product";
import { followThroughApi, tokenIn } from "./support/subscribers";

let github, resend, repo, settings, source;

beforeEach(async () => {
  [github, resend, source] = await Promise.all([startGitHub(), startResend(), newDatabase()]);
  repo = github.addRepo("Acme/Widget");
  repo.release("v1.0.0", { publishedAt: new Date("2024-01-01") });
  repo.release("v1.1.0", { publishedAt: new Date(Date.now() - 60_000) });
  settings = settingsFor(github, resend);
  await source.query(`
    CREATE TABLE repositories (id serial PRIMARY KEY, owner varchar, repo varchar, last_seen_tag varchar, created_at timestamp, UNIQUE (owner, repo));
    CREATE TABLE subscriptions (id serial PRIMARY KEY, email varchar, repository_id int REFERENCES repositories, confirmed boolean,
      confirm_token varchar, unsubscribe_token varchar, created_at timestamp DEFAULT '2024-01-01')`);
});
afterEach(() => Promise.all([github.close(), resend.close()]));

/** Adds a subscription at Tag Whisperer, and returns the paths of its links. */
async function had(email, name, { confirmed = true, tag = "v1.0.0", token = undefined } = {}) {
  const [confirm, unsubscribe] = ["confirm", "unsubscribe"].map(
    (link) => token ?? hash("sha256", link + email + name),
  );
  await source.query(
    `WITH repository AS (
      INSERT INTO repositories (owner, repo, last_seen_tag) VALUES ($1, $2, $3)
      ON CONFLICT (owner, repo) DO UPDATE SET owner = excluded.owner RETURNING id
    ) INSERT INTO subscriptions (email, repository_id, confirmed, confirm_token, unsubscribe_token) SELECT $4, id, $5, $6, $7 FROM repository`,
    [...name.split("/"), tag, email, confirmed, confirm, unsubscribe],
  );
  return { confirm: `/api/confirm/${confirm}`, unsubscribe: `/api/unsubscribe/${unsubscribe}` };
}

const AUTH_SECRET = "a secret from the environment";

const importInto = (target) => succeed(["import", "tag-whisperer", source.url], { ...settings, ...target });
const status = async (site, route) => (await fetch(site.url + route)).status;
const list = async (site, email) =>
  (
    await fetch(`${site.url}/api/subscriptions?email=${email}`, { headers: { "x-api-key": site.apiKey } })
  ).json();

/** Who is told of a new release. */
async function audienceOf(site, tag) {
  resend.mails.length = 0;
  repo.release(tag);
  await site.tick({ all: true });
  for (const { subject } of resend.mails) expect(subject).toMatch(new RegExp(`^New release: \\S+ ${tag}$`));
  return resend.mails.map(({ to }) => to[0]).sort();
}

async function outside() {
  const database = await newDatabase();
  const target = { DATABASE_URL: database.url, AUTH_SECRET };
  return { database, target, site: await serve({ ...settings, ...target }) };
}

test("into a new installation: old links work, the first scan is silent, and the next release is told", async () => {
  const ada = await had("ada@example.com", "acme/widget");
  const bob = await had("bob@example.com", "acme/widget", { confirmed: false });
  const cy = await had("cy@example.com", "acme/widget");
  await had("never@example.com", "acme/widget", { confirmed: false });
  await had("never@example.com", "acme/unwatched", { confirmed: false, tag: null });
  const DATA_DIR = path.join(temporaryFolder(), "data");
  expect(await importInto({ DATA_DIR })).toMatch(
    /Read 5 subscriptions:\n +2 +confirmed.*\n +3 +unconfirmed[^]*Added 2 projects/,
  );
  expect([github.requests, resend.requests]).toEqual([[], []]);

  const site = await serve({ ...settings, DATA_DIR });
  expect(await list(site, "ada@example.com")).toEqual([
    { email: "ada@example.com", repo: "acme/widget", confirmed: true, last_seen_tag: "v1.0.0" },
  ]);
  expect(await list(site, "bob@example.com")).toMatchObject([{ confirmed: false }]);
  for (const link of [ada.confirm, ada.confirm, bob.confirm, cy.unsubscribe, cy.unsubscribe])
    expect(await status(site, link)).toBe(200);

  expect((await site.tick()).scan).toMatchObject({ checked: 1, failed: 0, owed: 0 });
  expect(resend.mails).toEqual([]);
  expect(await list(site, "ada@example.com")).toMatchObject([
    { repo: "Acme/Widget", last_seen_tag: "v1.1.0" },
  ]);
  expect(await audienceOf(site, "v1.2.0")).toEqual(["ada@example.com", "bob@example.com"]);

  const ownLink = `/api/unsubscribe/${tokenIn(resend.mailsTo("ada@example.com")[0], "unsubscribe")}`;
  expect([await status(site, ownLink), await status(site, bob.unsubscribe)]).toEqual([200, 200]);
  expect(await audienceOf(site, "v1.3.0")).toEqual([]);
});

test("spellings fold into one subscription, which keeps the links of all", async () => {
  const { site, target } = await outside();
  const spellings = [
    await had("Ada@Example.com", "ACME/WIDGET", { confirmed: false, tag: null }),
    await had("ada@example.com", "acme/widget"),
    await had("ADA@example.com", "acme/widget"),
  ];
  expect(await importInto(target)).toMatch(/ 1 +confirmed[^]* 2 +folded[^]*Added 1 project\./);
  expect(await list(site, "ada@example.com")).toMatchObject([{ confirmed: true, last_seen_tag: "v1.0.0" }]);
  for (const { confirm } of spellings) expect(await status(site, confirm)).toBe(200);
  expect(await audienceOf(site, "v1.2.0")).toEqual(["ada@example.com"]);
  for (const { unsubscribe } of spellings) expect(await status(site, unsubscribe)).toBe(200);
  expect(await list(site, "ada@example.com")).toEqual([]);
});

test("a repeat changes nothing, brings what is new, and revives nobody, even after a rename", async () => {
  const { site, target, database } = await outside();
  await followThroughApi(site, resend, "acme/widget", "native@example.com");
  await audienceOf(site, "v1.1.1");
  await status(site, `/api/unsubscribe/${tokenIn(resend.mails[0], "unsubscribe")}`);
  const native = await had("native@example.com", "acme/widget");
  const left = await had("left@example.com", "acme/widget");
  await had("ada@example.com", "acme/widget");
  await had("late@example.com", "acme/widget", { confirmed: false });

  expect(await importInto(target)).toMatch(/ 1 +unsubscribed here/);
  const before = await database.contents();
  expect(await importInto(target)).toMatch(/ 0 +confirmed[^]* 3 +here already/);
  expect(await database.contents()).toEqual(before);

  await status(site, left.unsubscribe);
  repo.rename("acme/gadget");
  await site.tick({ all: true });
  await source.query("UPDATE subscriptions SET confirmed = true");
  await had("new@example.com", "acme/widget");
  expect(await importInto(target)).toMatch(/ 2 +confirmed[^]* 2 +unsubscribed here[^]*Added 0 projects/);
  expect([await status(site, left.confirm), await status(site, native.confirm)]).toEqual([404, 404]);
  expect(await audienceOf(site, "v1.2.0")).toEqual([
    "ada@example.com",
    "late@example.com",
    "new@example.com",
  ]);

  await database.query(
    `DELETE FROM "Subscription" WHERE "destinationId" IN (SELECT id FROM "Destination" WHERE target = 'late@example.com')`,
  );
  expect(await importInto(target)).toMatch(/ 0 +confirmed[^]* 1 +deleted[^]* 0 +folded/);
  expect(await list(site, "late@example.com")).toEqual([]);

  await database.query(`UPDATE "Job" SET cursor = '"2020-01-01T00:00:00.000Z"' WHERE kind = 'import'`);
  expect(await refusal(["import", "tag-whisperer", source.url], target)).toMatch(/older than RETENTION_DAYS/);
});

test("repositories with only tags, or under a former name, are silent at first too", async () => {
  const { site, target } = await outside();
  github.addRepo("acme/tags-only").tag("v2.0.0");
  repo.rename("acme/gadget");
  await had("ada@example.com", "acme/tags-only", { tag: null });
  await had("ada@example.com", "acme/widget");
  await had("ada@example.com", "acme/gadget");
  await importInto(target);
  await site.tick();
  expect(resend.mails).toEqual([]);
  expect(await audienceOf(site, "v1.2.0")).toEqual(["ada@example.com"]);
});

test("bad rows are named and skipped, and the rest come over, across many pages", async () => {
  const database = await newDatabase();
  await had("not an address", "acme/widget");
  await had("ada@example.com", "acme/wid get");
  await had("bob@example.com", "acme/widget", { token: "a-token-in-clear" });
  await source.query(`INSERT INTO subscriptions (email, repository_id, confirmed, confirm_token, unsubscribe_token)
    SELECT 'reader-' || n || '@example.com', 1, true, md5('a' || n) || md5('b'), md5('c' || n) || md5('d') FROM generate_series(1, 12000) n`);
  const said = await importInto({ DATABASE_URL: database.url, AUTH_SECRET });
  expect(said).toMatch(
    /^Skipped subscription 1: its address.*\nSkipped subscription 2: its repository.*\nSkipped subscription 3: a token/,
  );
  expect(said).toMatch(/12,000 +confirmed[^]* 3 +skipped/);
  expect(said).not.toContain("in-clear");
  expect(await database.query('SELECT COUNT(*)::int FROM "UnsubscribeToken"')).toEqual([{ count: 24_000 }]);
});

test("a source that cannot be read is refused before an installation is made, and its password is not shown", async () => {
  const DATA_DIR = path.join(temporaryFolder(), "data");
  const refused = (url, system = "tag-whisperer") => refusal(["import", system, url], { DATA_DIR });
  const wrongPassword = Object.assign(new URL(source.url), { password: "hunter2" }).href;
  expect(await refused(wrongPassword)).toMatch(/^(?!.*hunter2).*refused the password.* Tag Whisperer's URL/);
  expect(await refused("mysql://me:hunter2@localhost/db")).toMatch(
    /^(?!.*hunter2)Tag Whisperer's URL must be a URL/,
  );
  expect(await refused((await newDatabase()).url)).toMatch(
    /tables cannot be read \(relation "subscriptions" does not exist/,
  );
  expect(await refused(source.url, "listmonk")).toMatch(/^Usage/);
  expect(fs.existsSync(DATA_DIR)).toBe(false);
});
