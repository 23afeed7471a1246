import { execFile } from "node:child_process";
import fs from "node:fs";
import { promisify } from "node:util";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { startQStash } from "@/e2e/stand-ins/qstash";
import { createUnmigratedDatabase } from "@/e2e/support/database";
import { configure, settings } from "@/lib/platform/config";
import { withDatabase } from "../database/connect";
import { migrate, readMigrations } from "../database/migrate";
import { deployToVercel } from "./vercel";

vi.mock("../database/migrate", { spy: true });

const UNSET = Object.fromEntries(Object.keys(settings.shape).map((name) => [name, ""]));
const NO_QSTASH = { QSTASH_TOKEN: "", QSTASH_CURRENT_SIGNING_KEY: "", QSTASH_NEXT_SIGNING_KEY: "" };
const UNTOUCHED = { tables: [], writesToQStash: [] };

let database, qstash, build;

beforeEach(async () => {
  [database, qstash] = await Promise.all([createUnmigratedDatabase(), startQStash()]);
  build = vi.fn();
  vi.spyOn(console, "log").mockImplementation(() => {});
});
afterEach(() => Promise.all([database.drop(), qstash.close()]));

function deploy(changes = {}) {
  configure({
    ...UNSET,
    ...qstash.settings,
    VERCEL: "1",
    VERCEL_ENV: "production",
    VERCEL_PROJECT_PRODUCTION_URL: "releases.example.com",
    DATABASE_URL: database.url,
    AUTH_SECRET: "the secret of the first deploy",
    API_KEY: "operator-key",
    CRON_SECRET: "cron-secret",
    RESEND_API_KEY: "re_test",
    ...changes,
  });
  return deployToVercel(build);
}

const column = async (query) =>
  (await withDatabase(database.url, (client) => client.query({ text: query, rowMode: "array" }))).rows.flat();
const applied = () => column("SELECT migration_name FROM _prisma_migrations ORDER BY 1");
const writesToQStash = () => qstash.requests.filter(({ method }) => method !== "GET");
const changed = async () => ({
  tables: await column("SELECT tablename FROM pg_tables WHERE schemaname = 'public'"),
  writesToQStash: writesToQStash(),
});

test("production builds, then migrates and registers one schedule, however often it is deployed", async () => {
  build.mockImplementationOnce(async () => expect(await changed()).toEqual(UNTOUCHED));
  await deploy();
  await deploy();

  expect(build).toHaveBeenCalledTimes(2);
  expect(await applied()).toEqual(readMigrations().map(({ name }) => name));
  expect(writesToQStash()).toHaveLength(1);
  expect([...qstash.schedules.values()]).toMatchObject([
    { destination: "https://releases.example.com/api/cron/tick", cron: "*/10 * * * *" },
  ]);

  await deploy({ SCAN_INTERVAL: "30m" });
  expect([...qstash.schedules.values()]).toMatchObject([{ cron: "*/30 * * * *" }]);
});

test.each(["preview", "development", ""])("VERCEL_ENV=%j builds and changes nothing", async (VERCEL_ENV) => {
  await deploy({ VERCEL_ENV });
  await deploy({ ...UNSET, VERCEL: "1", VERCEL_ENV });
  expect(build).toHaveBeenCalledTimes(2);
  expect(await changed()).toEqual(UNTOUCHED);
  expect(qstash.requests).toEqual([]);
});

test("a build that fails changes nothing", async () => {
  build.mockRejectedValue(new Error("It does not compile."));
  await expect(deploy()).rejects.toThrow("It does not compile.");
  expect(await changed()).toEqual(UNTOUCHED);
});

test.each([
  [{ API_KEY: " ", QSTASH_NEXT_SIGNING_KEY: "" }, /again:\n  Set API_KEY.\n  Set QSTASH_NEXT_SIGNING_KEY.$/],
  [{ SCHEDULER: "internal" }, /Unset SCHEDULER/],
  [{ AUTH_SECRET: "short" }, /^AUTH_SECRET must be at least 16/],
  [{ QSTASH_TOKEN: "revoked" }, /Unauthorized.*QSTASH_TOKEN/],
])("%j is refused before the build", async (changes, message) => {
  await expect(deploy(changes)).rejects.toThrow(message);
  expect(build).not.toHaveBeenCalled();
  expect(await changed()).toEqual(UNTOUCHED);
});

test("an external scheduler needs no QStash, and SMTP serves for Resend", async () => {
  await deploy({ ...NO_QSTASH, SCHEDULER: "external", RESEND_API_KEY: "", SMTP_URL: "smtp://127.0.0.1:25" });
  expect(await applied()).not.toEqual([]);
  expect(qstash.requests).toEqual([]);
});

test("a schedule that QStash refuses fails the deploy", async () => {
  build.mockImplementation(() => qstash.fail(400, { times: Infinity }));
  await expect(deploy()).rejects.toThrow("QStash would not take the schedule");
});

test("another AUTH_SECRET than the first deploy's is refused before migrating or scheduling", async () => {
  await deploy();
  migrate.mockClear();
  const later = { AUTH_SECRET: "the secret of a later deploy", SCAN_INTERVAL: "30m" };
  await expect(deploy(later)).rejects.toThrow("another AUTH_SECRET");
  expect(migrate).not.toHaveBeenCalled();
  expect(writesToQStash()).toHaveLength(1);
});

const { buildCommand } = JSON.parse(fs.readFileSync("vercel.json", "utf8"));
const run = (command, env) =>
  promisify(execFile)("sh", ["-c", command], { env: { PATH: process.env.PATH, ...env } });

test.each([buildCommand, "npm run build"])("`%s` names all that is missing at once", async (command) => {
  const { code, stderr } = await run(command, { VERCEL: "1", VERCEL_ENV: "production" }).catch(
    (error) => error,
  );
  expect(code).toBe(1);
  expect(stderr.match(/(?<=Set ).*(?=\.)/g)).toEqual([
    ...["DATABASE_URL", "AUTH_SECRET", "API_KEY", "CRON_SECRET"],
    ...Object.keys(NO_QSTASH),
    "RESEND_API_KEY or SMTP_URL",
  ]);
});

test("where Vercel hides its own variables, production is not taken for a preview", async () => {
  await expect(run(buildCommand, {})).rejects.toThrow("System Environment Variables");
});
