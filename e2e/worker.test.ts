import fs from "node:fs";
import path from "node:path";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { startGitHub } from "./stand-ins/github";
import { startResend } from "./stand-ins/resend";
import { newDatabase, refusal, serve, settingsFor } from "./support/commands";
import { reservePort } from "./support/ports";
import { spawnProduct, temporaryFolder } from "./support/product";
import { addSubscribers, audit, followThroughApi } from "./support/subscribers";

let github, resend, repo, settings;

beforeEach(async () => {
  [github, resend] = await Promise.all([startGitHub(), startResend()]);
  repo = github.addRepo("acme/widget");
  repo.release("v1.0.0");
  settings = { ...settingsFor(github, resend), SCAN_INTERVAL: "1s" };
});
afterEach(() => Promise.all([github.close(), resend.close()]));

async function startWorker(given) {
  const command = [process.execPath, path.resolve("dist/shipbell.js"), "worker"];
  const worker = await spawnProduct({ ...settings, ...given }, { command });
  const stop = () => (worker.child.kill(), worker.exited);
  onTestFinished(stop);
  expect(await worker.ready, worker.output()).toBe(true);
  return { ...worker, stop };
}

const outside = async () => ({
  DATABASE_URL: (await newDatabase()).url,
  AUTH_SECRET: "one secret for every process",
});

test("workers migrate, scan and send beside a site with no timer, and listen on nothing", async () => {
  const shared = await outside();
  const workers = await Promise.all([startWorker(shared), startWorker(shared)]);
  const { PORT, GRPC_PORT, DATA_DIR } = workers[0].env;
  // The site could not start on ports that a worker held.
  const site = await serve({ ...settings, ...shared, PORT, GRPC_PORT });
  await followThroughApi(site, resend, "acme/widget");
  await addSubscribers(shared.DATABASE_URL, "acme/widget", 999);
  resend.mails.length = 0;

  repo.release("v1.1.0", { body: "The **notes**." });
  await vi.waitFor(() => expect(resend.mails.length).toBeGreaterThanOrEqual(1000), 60_000);
  expect(await Promise.all(workers.map(({ stop }) => stop()))).toEqual([0, 0]);
  expect(audit(resend.mails, 1000)).toEqual({ lost: 0, doubled: 0 });
  expect(resend.mails[0].html).toMatch(/<strong[^>]*>notes</);
  expect(fs.readdirSync(DATA_DIR)).toEqual([]);
});

test("told to stop, a worker first settles the batch that it is sending", async () => {
  const database = await newDatabase();
  const shared = { DATABASE_URL: database.url, AUTH_SECRET: "one secret for every process" };
  await followThroughApi(await serve({ ...settings, ...shared }), resend, "acme/widget");
  const worker = await startWorker(shared);
  resend.latency = 500;
  resend.onMail = () => worker.child.kill();
  repo.release("v1.1.0");

  expect(await worker.exited).toBe(0);
  expect(await database.query(`SELECT status FROM "Delivery" WHERE kind = 'event'`)).toEqual([
    { status: "sent" },
  ]);
});

test("a worker joins a running embedded database, shows its metrics, and ends with the database", async () => {
  const site = await serve(settings);
  await followThroughApi(site, resend, "acme/widget");
  const watched = { DATA_DIR: site.dataDir, WORKER_PORT: String(await reservePort()) };
  const [leaving, staying] = [await startWorker({ DATA_DIR: site.dataDir }), await startWorker(watched)];
  expect(await leaving.stop()).toBe(0);
  repo.release("v1.1.0");
  await vi.waitFor(() => expect(resend.mails.at(-1).subject).toBe("New release: acme/widget v1.1.0"), 60_000);

  const read = async (path) => (await fetch(`http://127.0.0.1:${watched.WORKER_PORT}${path}`)).text();
  const counted = 'shipbell_deliveries_total{channel="email",outcome="sent"} 1';
  await vi.waitFor(async () => expect(await read("/metrics")).toContain(counted), 60_000);
  expect(await read("/health")).toBe('{"status":"ok"}');
  expect(await refusal(["worker"], watched)).toMatch(/EADDRINUSE.*WORKER_PORT/);

  await site.stop();
  expect(await staying.exited).toBe(1);
  expect(staying.output()).toContain("The embedded PostgreSQL stopped.");
});

test("with no database, a worker says what it needs and makes nothing", async () => {
  const DATA_DIR = path.join(temporaryFolder(), "data");
  expect(await refusal(["worker"], { DATA_DIR })).toMatch(/Set DATABASE_URL, or first run `shipbell start`/);
  expect(fs.existsSync(DATA_DIR)).toBe(false);
});

test("a worker with another secret is refused", async () => {
  const shared = await outside();
  await startWorker(shared);
  expect(await refusal(["worker"], { ...shared, AUTH_SECRET: "the secret of another site" })).toMatch(
    /another AUTH_SECRET/,
  );
});

test("no command's bundle holds Next.js", () => {
  const bundles = fs.readdirSync("dist").filter((name) => name.endsWith(".js"));
  const holding = (module) =>
    bundles.filter((name) => fs.readFileSync(`dist/${name}`, "utf8").includes(`// ${module}`));
  expect(holding("lib/tick/timer.ts")).toHaveLength(1);
  expect(holding("node_modules/next/")).toEqual([]);
});
