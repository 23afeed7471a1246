import fs from "node:fs";
import path from "node:path";
import { afterEach, beforeEach, expect, onTestFinished, test } from "vitest";
import { migrate } from "@/bin/database/migrate";
import { startGitHub } from "./stand-ins/github";
import { serve as serveJson } from "./stand-ins/http";
import { startOsv } from "./stand-ins/osv";
import { startQStash } from "./stand-ins/qstash";
import { startResend } from "./stand-ins/resend";
import { startSmtp } from "./stand-ins/smtp";
import { newDatabase, refusal, serve, shipbell } from "./support/commands";
import { reservePort } from "./support/ports";
import { temporaryFolder } from "./support/product";
import { addFollowedProjects } from "./support/projects";

let github, resend;

beforeEach(async () => {
  [github, resend] = await Promise.all([
    startGitHub(),
    startResend({ domains: { "example.com": "verified" } }),
  ]);
});
afterEach(() => Promise.all([github.close(), resend.close()]));

async function forTest(starting) {
  const standIn = await starting;
  onTestFinished(standIn.close);
  return standIn;
}

/** Each service's line as "level: text". */
async function doctor(settings = {}) {
  const { code, output } = await shipbell(["doctor"], {
    GITHUB_API_URL: github.url,
    RESEND_BASE_URL: resend.url,
    ...settings,
  });
  const lines = output
    .trimEnd()
    .split("\n")
    .map((line) => /^(ok|warning|problem) +(\w+) +(.+)$/.exec(line) ?? expect.fail(output));
  expect(code).toBe(lines.some(([, level]) => level === "problem") ? 1 : 0);
  expect(output).not.toContain("hunter2");
  return Object.fromEntries(lines.map(([, level, service, text]) => [service, `${level}: ${text}`]));
}

const RESEND = { RESEND_API_KEY: "re_test", EMAIL_FROM: "Shipbell <releases@Example.com>" };

test("a sound installation is ok throughout, and nothing is changed or sent", async () => {
  const [database, qstash] = [await newDatabase(), await forTest(startQStash())];
  const settings = {
    ...RESEND,
    ...qstash.settings,
    DATABASE_URL: database.url,
    DATA_DIR: temporaryFolder(),
    GITHUB_TOKEN: "test-token",
    OSV_API_URL: (await forTest(startOsv())).url,
    PORT: String(await reservePort()),
  };
  await serve(settings);
  await expect.poll(() => qstash.schedules.size).toBe(1);
  const before = await database.contents();
  qstash.requests.length = 0;

  const ok = (text) => expect.stringMatching(new RegExp(`^ok: .*${text}`));
  expect(await doctor(settings)).toEqual({
    Settings: ok("valid"),
    Database: ok("PostgreSQL 18.* No work is waiting"),
    GitHub: ok("5,000 of this hour's 5,000 points.* carries [\\d,]{5,} projects.* follows 0"),
    OSV: ok("answers"),
    Resend: ok("example.com is verified"),
    Cache: ok("memory"),
    QStash: ok("/api/cron/tick every 10 minutes"),
    Site: ok("/health answers"),
  });
  expect(await database.contents()).toEqual(before);
  expect(
    [github, resend, qstash].flatMap(({ requests }) => requests).filter(({ method }) => method !== "GET"),
  ).toEqual([]);
});

test("with nothing configured there are only warnings, and no installation is made", async () => {
  const DATA_DIR = path.join(temporaryFolder(), "data");
  expect(await doctor({ DATA_DIR })).toMatchObject({
    Database: expect.stringMatching(/^warning: There is none in/),
    GitHub: expect.stringMatching(/^warning: There is no GITHUB_TOKEN.* 60 of/),
    OSV: expect.stringMatching(/^warning: OSV could not be asked.* OSV_API_URL/),
    Mail: expect.stringMatching(/^ok: .*local mailbox/),
    Site: expect.stringMatching(/^warning: .*does not answer/),
  });
  expect(fs.existsSync(DATA_DIR)).toBe(false);
});

test("the embedded database is checked whether it runs or not, and is left as it was", async () => {
  const { dataDir: DATA_DIR, stop } = await serve({ SCHEDULER: "external" });
  const isRunning = () => fs.existsSync(path.join(DATA_DIR, "postgres/postmaster.pid"));
  expect([(await doctor({ DATA_DIR })).Database, isRunning()]).toEqual([
    expect.stringMatching(/^ok: The embedded/),
    true,
  ]);
  await stop();
  const { Database } = await doctor({ DATA_DIR, AUTH_SECRET: "the secret of another site" });
  expect([Database, isRunning()]).toEqual([expect.stringMatching(/^problem: .*another AUTH_SECRET/), false]);
});

test("a database's migrations, pauses, backlog and load are told", async () => {
  const database = await newDatabase();
  const settings = { DATABASE_URL: database.url };
  expect((await doctor(settings)).Database).toMatch(/^warning: It lacks \d+ migration/);
  expect(await database.contents()).toEqual({});

  await migrate(database.url);
  await addFollowedProjects(database.url, github, 30);
  await database.query(`UPDATE "Project" SET "dueAt" = "dueAt" - interval '2 hours';
    INSERT INTO "Provider" (id, "pausedUntil", "pauseReason") VALUES ('resend', '2999-01-01', 'The quota is spent.')`);
  const { Database, GitHub } = await doctor(settings);
  expect(Database).toMatch(
    /^warning: resend is paused until 2999.*quota is spent.* 30 scans, due for 12\d minutes/,
  );
  expect(GitHub).toMatch(/^warning: .*carries 4 projects.* follows 30\. Each therefore waits longer/);

  await database.query(`UPDATE "Provider" SET id = 'sending'`);
  expect((await doctor(settings)).Database).toMatch(/^problem: .*`shipbell resume`/);
  const wrongPassword = Object.assign(new URL(database.url), { password: "hunter2" }).href;
  expect((await doctor({ DATABASE_URL: wrongPassword })).Database).toMatch(
    /^problem: .*refused the password/,
  );
});

test("a bad setting is the only line", async () => {
  expect(await refusal(["doctor"], { SCAN_INTERVAL: "often" })).toMatch(
    /^problem +Settings +SCAN_INTERVAL must be/,
  );
});

const closedPort = await reservePort();

test.each([
  [{ GITHUB_TOKEN: "hunter2-revoked" }, "GitHub", /^problem: GitHub refuses GITHUB_TOKEN/],
  [{ GITHUB_TOKEN: "hunter2\nwith a break" }, "GitHub", /^problem: /],
  [
    { GITHUB_API_URL: `http://127.0.0.1:${closedPort}` },
    "GitHub",
    /^problem: .*ECONNREFUSED.* GITHUB_API_URL/,
  ],
  [{ ...RESEND, RESEND_API_KEY: "re_hunter2" }, "Resend", /^problem: Resend refuses RESEND_API_KEY/],
  [{ ...RESEND, RESEND_BASE_URL: `http://127.0.0.1:${closedPort}` }, "Resend", /^problem: .*RESEND_BASE_URL/],
  [{ ...RESEND, EMAIL_FROM: "me@example.org" }, "Resend", /^problem: The account has no domain example\.org/],
  [{ RESEND_API_KEY: "re_test" }, "Resend", /^warning: Resend's trial sender/],
  [{ REDIS_URL: `redis://:hunter2@127.0.0.1:${closedPort}` }, "Cache", /^problem: .*REDIS_URL/],
  [{ SCHEDULER: "external", CRON_SECRET: "" }, "Scheduler", /^problem: .*Set CRON_SECRET/],
  // Loopback in a form that Shipbell takes for a public address, so that the check of the site stays here.
  [
    { BASE_URL: `http://[::ffff:127.0.0.1]:${closedPort}` },
    "Mail",
    /^problem: .*Set RESEND_API_KEY or SMTP_URL/,
  ],
])("%j is found", async (settings, service, line) => {
  expect((await doctor(settings))[service]).toMatch(line);
});

test("a spent quota and a token that sees private repositories are warnings", async () => {
  github.quota.graphql.remaining = 0;
  expect((await doctor({ GITHUB_TOKEN: "test-token" })).GitHub).toMatch(/^warning: The quota is spent until/);

  const limits = { resources: { core: { limit: 5000, remaining: 5000, reset: 0 } } };
  async function verdict(headers, privateRepositories) {
    const { url } = await forTest(
      serveJson(0, async ({ url }) => ({
        status: 200,
        headers,
        body: url.pathname === "/rate_limit" ? limits : privateRepositories,
      })),
    );
    return (await doctor({ GITHUB_API_URL: url, GITHUB_TOKEN: "test-token" })).GitHub;
  }
  expect(await verdict({ "x-oauth-scopes": "gist, repo" }, [])).toMatch(
    /^warning: The token can see private/,
  );
  expect(await verdict({ "x-oauth-scopes": "public_repo" }, [])).toMatch(/^ok/);
  expect(await verdict({}, [{ private: true }])).toMatch(/^warning: The token can see private/);
});

test("Resend's sending-only key is fine, and an unverified domain is not", async () => {
  resend.domains = { "example.com": "pending" };
  expect((await doctor(RESEND)).Resend).toMatch(/^problem: example\.com is not verified \(pending\)/);
  resend.sendingOnly = true;
  expect((await doctor(RESEND)).Resend).toMatch(/^ok: The key is valid\. It may only send/);
});

test("SMTP is connected to and logged in to, and sent nothing", async () => {
  const smtp = await forTest(startSmtp({ auth: { user: "me", pass: "hunter2" } }));
  const settings = { SMTP_URL: smtp.url, EMAIL_FROM: RESEND.EMAIL_FROM };
  expect((await doctor(settings)).SMTP).toMatch(/^ok: .*accepts the login/);
  smtp.auth.pass = "changed";
  expect((await doctor(settings)).SMTP).toMatch(/^problem: .*535.* SMTP_URL/);
  expect(smtp.mails).toEqual([]);
});

test("QStash's token and schedule are checked, and no schedule is made", async () => {
  const qstash = await forTest(startQStash());
  expect((await doctor({ ...qstash.settings, QSTASH_TOKEN: "hunter2-revoked" })).QStash).toMatch(
    /^problem: .*Unauthorized.* QSTASH_TOKEN/,
  );
  expect((await doctor(qstash.settings)).QStash).toMatch(/^problem: No schedule calls/);
  expect(qstash.schedules.size).toBe(0);
});

test("services that never answer are given up on", async () => {
  const { url } = await forTest(serveJson(0, async () => "stall"));
  const silent = {
    ...RESEND,
    GITHUB_API_URL: url,
    RESEND_BASE_URL: url,
    BASE_URL: url,
    DATABASE_URL: url.replace("http", "postgresql"),
  };
  const lines = await doctor(silent);
  expect([lines.Database, lines.GitHub, lines.Resend, lines.Site].map((line) => line.split(":")[0])).toEqual([
    "problem",
    "problem",
    "problem",
    "warning",
  ]);
});
