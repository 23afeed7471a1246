// The use cases in this process, on a database of the test file's own and with stand-ins for upstreams.
import { afterAll, beforeAll, beforeEach } from "vitest";
import type { Actor } from "@/lib/accounts/actor";
import { sendDue } from "@/lib/delivery/send-due";
import { fromNow, SECOND, sleep } from "@/lib/platform/clock";
import { configure, settings } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { despiteDeadlock } from "@/lib/platform/deadlock";
import { isUnderWay } from "@/lib/platform/shared-run";
import { forgetSingletons } from "@/lib/platform/singleton";
import { confirm } from "@/lib/subscriptions/confirm";
import { subscribeByApi } from "@/lib/subscriptions/subscribe";
import { tick } from "@/lib/tick/tick";
import { startGitHub } from "../stand-ins/github";
import { startHosts } from "../stand-ins/hosts";
import { startNpm } from "../stand-ins/npm";
import { startOsv } from "../stand-ins/osv";
import { startResend } from "../stand-ins/resend";
import { advance } from "./clock";
import { createDatabase } from "./database";
import { addSubscribers, tokenIn } from "./subscribers";

export { advance, tokenIn };

export const operator: Actor = { kind: "operator" };
export const visitor = (clientAddress = "203.0.113.1"): Actor => ({ kind: "visitor", clientAddress });
export const API_KEY = "operator-key";

export const github = await startGitHub();
export const hosts = await startHosts();
export const npm = await startNpm();
export const osv = await startOsv();
export const resend = await startResend({ requestsPerSecond: 10_000 });

/** Also waits out the runs that requests have started, one of which could take mail that a test owes next. */
export async function send() {
  const counts = await sendDue(fromNow(20 * SECOND));
  while (isUnderWay("background:send:email")) await sleep(1);
  return counts;
}

export const scan = () => tick({ all: true });

/** Unless a test brings their stand-ins, they ask one that has nothing of theirs. */
const OTHER_REGISTRIES = [
  "PYPI_URL",
  "CRATES_INDEX_URL",
  "GO_PROXY_URL",
  "MAVEN_URL",
  "RUBYGEMS_URL",
  "NUGET_URL",
];

let databaseUrl: string;

/** Gives each test of the file an empty installation with these settings. */
export function useWorld(given: Record<string, string> = {}) {
  let database: Awaited<ReturnType<typeof createDatabase>>;
  const reconfigure = () =>
    configure({
      ...Object.fromEntries(Object.keys(settings.shape).map((name) => [name, undefined])),
      DATABASE_URL: databaseUrl,
      AUTH_SECRET: "a secret for the tests alone",
      API_KEY,
      GITHUB_API_URL: github.url,
      ...hosts.settings,
      HOST_REQUESTS_PER_SECOND: "10000",
      NPM_REGISTRY_URL: npm.url,
      ...Object.fromEntries(OTHER_REGISTRIES.map((name) => [name, npm.url])),
      OSV_API_URL: osv.url,
      RESEND_BASE_URL: resend.url,
      RESEND_API_KEY: "re_test",
      LOG_LEVEL: process.env.TEST_LOG_LEVEL ?? "silent",
      ...given,
    });

  beforeAll(async () => {
    database = await createDatabase();
    databaseUrl = database.url;
    reconfigure();
  });
  beforeEach(async () => {
    resend.reset();
    await emptyTables();
    await send();
    for (const standIn of [github, hosts, npm, osv, resend]) standIn.reset();
    forgetSingletons("cache", "github-batch", "project-counts");
    reconfigure();
  });
  afterAll(async () => {
    await emptyTables();
    await send();
    await db().$disconnect();
    await Promise.all([
      database.drop(),
      github.close(),
      hosts.close(),
      npm.close(),
      osv.close(),
      resend.close(),
    ]);
  });
}

/** Work that the last test left running can hold rows in another order. */
export async function emptyTables() {
  const statement = `DO $$ DECLARE name text; BEGIN
    FOREACH name IN ARRAY ARRAY['Delivery', 'Batch', 'Stack', 'Destination', 'Address', 'Project'] LOOP EXECUTE format('DELETE FROM %I', name); END LOOP;
    FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename !~ '^_' LOOP EXECUTE format('DELETE FROM %I', name); END LOOP;
  END $$`;
  await despiteDeadlock(() => db().$executeRawUnsafe(statement));
}

/** Subscribes as a person does, and returns the confirmation's token. The clock then moves to a later second. */
export async function follow(project: string, email = "ada@example.com", rule?: object) {
  await subscribeByApi(operator, { project, email, rule });
  await send();
  const token = tokenIn(resend.mailsTo(email).at(-1), "confirm");
  await confirm(operator, token);
  advance(SECOND);
  return token;
}

/** Many confirmed subscribers at once, to a project that has one already. */
export const addFollowers = (project: string, count: number) => addSubscribers(databaseUrl, project, count);

/** Every mail but confirmations. */
export const alerts = (email?: string) =>
  (email ? resend.mailsTo(email) : resend.mails).filter(({ subject }) => !subject.startsWith("Confirm"));

export const subjects = (email?: string) => alerts(email).map(({ subject }) => subject);

/** The tags that were mailed to an address, once for each time, in order. */
export const told = (email = "ada@example.com") =>
  alerts(email).flatMap(({ text }) =>
    [...new Set(text.match(/(?<=\/releases\/tag\/)\S+/g))].map((tag) => decodeURIComponent(tag)).reverse(),
  );

export const projectRow = (name: string) =>
  db().project.findFirstOrThrow({ where: { key: name.toLowerCase() } });
