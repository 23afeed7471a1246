// Backups and restores that cannot be done as asked, and those between two versions.
import fs from "node:fs";
import path from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { beforeAll, expect, test } from "vitest";
import { migrate } from "@/bin/database/migrate";
import { withDatabase } from "@/bin/database/connect";
import { secretFingerprint } from "@/lib/platform/secrets";
import { newDatabase, refusal, shipbell, succeed } from "./support/commands";
import { createDatabase } from "./support/database";
import { temporaryFolder } from "./support/product";

const AUTH_SECRET = "a secret from the environment";
const newPath = (name) => path.join(temporaryFolder(), name);

function written(contents, file = newPath("given.backup")) {
  fs.writeFileSync(file, contents);
  return file;
}

const FILL = `INSERT INTO "Installation" ("secretFingerprint") VALUES ('${secretFingerprint(AUTH_SECRET)}');
  INSERT INTO "Address" (email, "allowanceFullAt") SELECT md5(n::text) || '@example.com', 'epoch' FROM generate_series(1, 20000) n`;

async function filledDatabase() {
  const database = await newDatabase();
  await migrate(database.url);
  await database.query(FILL);
  return database;
}

/** Backups of one database: with its secret given, and with its secret generated. */
const files = { given: newPath("given.backup"), generated: newPath("generated.backup") };

beforeAll(async () => {
  const { url, drop } = await createDatabase();
  await withDatabase(url, (client) => client.query(FILL));
  const DATA_DIR = path.dirname(written(AUTH_SECRET, newPath("auth-secret")));
  await succeed(["backup", files.given], {
    DATABASE_URL: url,
    DATA_DIR,
    AUTH_SECRET,
    API_KEY: "the-operator-key",
  });
  await succeed(["backup", files.generated], { DATABASE_URL: url, DATA_DIR });
  await drop();
});

const packed = () => fs.readFileSync(files.generated);
const edited = (edit) => gzipSync(edit(gunzipSync(packed()).toString()));

test("a secret from the environment is never in a backup", () => {
  expect(gunzipSync(packed()).includes(AUTH_SECRET)).toBe(true);
  expect(gunzipSync(fs.readFileSync(files.given)).toString()).not.toMatch(
    /from the environment|operator-key/,
  );
});

test.each([
  ["empty", () => "", /is not a Shipbell backup|cut short/],
  ["plain text", () => "-- PostgreSQL database dump", /is not a Shipbell backup/],
  ["another gzip", () => gzipSync("-- PostgreSQL database dump"), /is not a Shipbell backup/],
  ["cut in half", () => packed().subarray(0, packed().length / 2), /is cut short or damaged/],
  ["short of its last byte", () => packed().subarray(0, -1), /is cut short or damaged/],
  ["damaged inside", () => packed().fill(0, 90_000, 90_004), /is cut short or damaged/],
  ["short of its last table", () => edited((text) => text.slice(0, -1)), /is cut short or damaged/],
  [
    "in a later format",
    () => edited((text) => text.replace("backup 1", "backup 2")),
    /format of a newer Shipbell/,
  ],
])("a file that is %s is refused by name, and no installation is made", async (_, contents, cause) => {
  const [file, DATA_DIR] = [written(contents()), newPath("data")];
  const line = await refusal(["restore", file], { DATA_DIR });
  expect(line).toMatch(cause);
  expect(line).toContain(file);
  expect(fs.existsSync(DATA_DIR)).toBe(false);
});

test.each([
  ["given", {}, /made with an AUTH_SECRET.* Set AUTH_SECRET to that one/],
  ["given", { AUTH_SECRET: "the secret of another site" }, /made with another AUTH_SECRET.* Set AUTH_SECRET/],
  [
    "generated",
    { AUTH_SECRET: "the secret of another site" },
    /Unset AUTH_SECRET, as the backup holds its own/,
  ],
])(
  "a backup whose secret was %s is refused under %j before anything is written",
  async (kind, given, cause) => {
    const [target, DATA_DIR] = [await newDatabase(), newPath("data")];
    expect(await refusal(["restore", files[kind]], { DATABASE_URL: target.url, DATA_DIR, ...given })).toMatch(
      cause,
    );
    expect([await target.contents(), fs.existsSync(DATA_DIR)]).toEqual([{}, false]);
  },
);

test("another installation's secret in DATA_DIR is left alone", async () => {
  const target = await newDatabase();
  const DATA_DIR = path.dirname(written("the secret of another site", newPath("auth-secret")));
  expect(await refusal(["restore", files.generated], { DATABASE_URL: target.url, DATA_DIR })).toMatch(
    /belongs to another installation/,
  );
  expect([await target.contents(), fs.readdirSync(DATA_DIR)]).toEqual([{}, ["auth-secret"]]);
});

test("a database that holds data is refused untouched", async () => {
  const [target, DATA_DIR] = [await filledDatabase(), newPath("data")];
  const before = await target.contents();
  expect(await refusal(["restore", files.generated], { DATABASE_URL: target.url, DATA_DIR })).toMatch(
    /not empty \(its table Address/,
  );
  expect([await target.contents(), fs.existsSync(DATA_DIR)]).toEqual([before, false]);
});

test("a row that the database refuses leaves it empty, and a good backup can follow", async () => {
  const target = await newDatabase();
  const settings = { DATABASE_URL: target.url, DATA_DIR: newPath("data") };
  const bad = written(edited((text) => `${text.slice(0, -1)}not a row\n\0`));
  expect(await refusal(["restore", bad], settings)).toMatch(/^The restore failed/);
  expect([await target.query('SELECT FROM "Address"'), fs.existsSync(settings.DATA_DIR)]).toEqual([
    [],
    false,
  ]);
  expect(await succeed(["restore", files.generated], settings)).toMatch(/^Restored 20,001 rows/);
});

test("another program's tables in the same database do not spoil a restore", async () => {
  const [source, target, file] = [await filledDatabase(), await newDatabase(), newPath("shared.backup")];
  await source.query(
    `CREATE TABLE "Another's" AS SELECT 1 AS id; CREATE TABLE repositories (id serial); INSERT INTO repositories DEFAULT VALUES`,
  );
  await succeed(["backup", file], { DATABASE_URL: source.url, AUTH_SECRET });
  const said = await succeed(["restore", file], { DATABASE_URL: target.url, AUTH_SECRET });
  expect(said).toMatch(
    /^Restored 20,001 rows.*\nLeft out tables that are not Shipbell's: Another's, repositories\./,
  );
});

/** The built commands with one more migration, as a later version would have. */
function laterVersion() {
  const root = temporaryFolder();
  fs.cpSync("dist", path.join(root, "dist"), {
    recursive: true,
    filter: (name) => /^dist(\/[^/]+\.js)?$/.test(path.relative(".", name)),
  });
  fs.cpSync("package.json", path.join(root, "package.json"));
  fs.cpSync("prisma/migrations", path.join(root, "prisma/migrations"), { recursive: true });
  fs.mkdirSync(path.join(root, "prisma/migrations/9999_later"));
  const sql = `ALTER TABLE "Address" RENAME "suppressedFor" TO reason;
    CREATE TABLE "Later" AS SELECT COUNT(*)::int AS addresses FROM "Address" HAVING COUNT(*) > 0;`;
  written(sql, path.join(root, "prisma/migrations/9999_later/migration.sql"));
  return { program: path.join(root, "dist/shipbell.js") };
}

test("an older backup is migrated after it is loaded, and a newer one keeps its new table but is refused here", async () => {
  const later = laterVersion();
  const [first, second, file] = [await newDatabase(), await newDatabase(), newPath("later.backup")];
  const settings = ({ url }) => ({ DATABASE_URL: url, AUTH_SECRET });
  await succeed(["restore", files.given], settings(first), later);
  expect(await first.query('SELECT * FROM "Later"')).toEqual([{ addresses: 20_000 }]);

  await succeed(["backup", file], settings(first), later);
  expect(await refusal(["restore", file], settings(second))).toMatch(
    /later\.backup is from a newer Shipbell.*"9999_later"/,
  );
  expect(await second.contents()).toEqual({});
  await succeed(["restore", file], settings(second), later);
  expect(await second.query('SELECT * FROM "Later"')).toEqual([{ addresses: 20_000 }]);

  // Empty now, and ahead of the older backup.
  await second.query('TRUNCATE "Address", "Later" CASCADE');
  await succeed(["restore", files.given], settings(second), later);
  expect(await second.query('SELECT * FROM "Later"')).toEqual([{ addresses: 20_000 }]);
});

test("a backup never overwrites, and leaves nothing when it fails", async () => {
  const source = await filledDatabase();
  const settings = { DATABASE_URL: source.url, AUTH_SECRET };
  const taken = written("precious");
  expect(await refusal(["backup", taken], settings)).toMatch(/exists, and a backup never overwrites/);
  expect(fs.readFileSync(taken, "utf8")).toBe("precious");
  expect(await refusal(["backup", newPath("missing/site.backup")], settings)).toMatch(
    /was not written \(ENOENT/,
  );

  // A user that may lock the last table but not read it fails halfway.
  const [role, file] = [`reader_${process.pid}`, newPath("site.backup")];
  await source.query(
    `CREATE ROLE ${role}; GRANT ALL ON ALL TABLES IN SCHEMA public TO ${role}; REVOKE SELECT ON "UnsubscribeToken" FROM ${role}`,
  );
  const DATABASE_URL = `${source.url}&options=${encodeURIComponent(`-c role=${role}`)}`;
  expect(await refusal(["backup", file], { DATABASE_URL })).toMatch(/was not written \(permission denied/);
  expect(fs.readdirSync(path.dirname(file))).toEqual([]);
});

test.each(["backup", "resume"])("%s makes no installation where there is none", async (command) => {
  const [DATA_DIR, empty, cwd] = [newPath("data"), await newDatabase(), temporaryFolder()];
  expect(await refusal([command], { DATA_DIR }, { cwd })).toMatch(/^There is no installation in/);
  expect(await refusal([command], { DATA_DIR, DATABASE_URL: empty.url }, { cwd })).toMatch(/DATABASE_URL/);
  expect([fs.existsSync(DATA_DIR), await empty.contents(), fs.readdirSync(cwd)]).toEqual([false, {}, []]);
});

test.each([
  [["restore"], /^Usage: shipbell restore FILE/],
  [["restore", "missing.backup"], /^missing\.backup cannot be read \(ENOENT/],
  [["backup", "one", "two"], /^Usage: shipbell backup \[FILE\]/],
  [["resume", "--discard"], /^Usage: shipbell resume \[--discard-queued\]/],
  [["resume", "--discard-queued=false"], /^Usage/],
  [["import", "postgresql://me:hunter2@localhost/db"], /^Usage: shipbell import tag-whisperer URL\n/],
  [["postgresql://me:hunter2@localhost/db"], /^There is no such command\./],
  [["constructor"], /^There is no command "constructor"/],
])("%j is refused", async (args, line) => {
  expect(await refusal(args)).toMatch(line);
});

test("--help after a command does not run it", async () => {
  expect(await shipbell(["resume", "--help"])).toEqual({
    code: 0,
    output: expect.stringMatching(/^Usage: shipbell \[command\]/),
  });
});
