// Where a fault run takes place: stand-ins, a PostgreSQL of its own, a site and workers.
import pg from "pg";
import { startEmbedded } from "@/bin/database/embedded";
import { inPackage } from "@/bin/paths.mjs";
import { MINUTE, sleep } from "@/lib/platform/clock";
import { startDiscord } from "../stand-ins/discord";
import { startGitHub } from "../stand-ins/github";
import { startHooks } from "../stand-ins/hooks";
import { startNpm } from "../stand-ins/npm";
import { startOsv } from "../stand-ins/osv";
import { startResend } from "../stand-ins/resend";
import { startSlack } from "../stand-ins/slack";
import { startSmtp } from "../stand-ins/smtp";
import { reservePort } from "../support/ports";
import { startProduct, temporaryFolder, type Product } from "../support/product";

export type Transport = "resend" | "smtp";
export type Stage = Awaited<ReturnType<typeof createStage>>;

/** Long enough that a request is often in flight when a process is struck. */
const LATENCY = 150;

/** Answers whether `isSo` came true in time. */
export async function within(ms: number, isSo: () => Promise<unknown>, every = 100) {
  for (const deadline = Date.now() + ms; Date.now() < deadline; await sleep(every))
    if (await isSo()) return true;
  return false;
}

export async function until(what: string, isSo: () => Promise<unknown>) {
  if (!(await within(2 * MINUTE, isSo))) throw new Error(`Gave up waiting until ${what}.`);
}

export async function createStage(transport: Transport) {
  const standIns = {
    github: await startGitHub({ latency: { base: LATENCY, perRepository: 0 } }),
    npm: Object.assign(await startNpm(), { latency: LATENCY }),
    osv: await startOsv(),
    resend: await startResend({ latency: LATENCY, keepBodies: false }),
    smtp: await startSmtp(),
    slack: await startSlack(),
    discord: await startDiscord(),
    hooks: await startHooks({ latency: LATENCY }),
  };
  const { github, npm, osv, resend, smtp, slack, discord, hooks } = standIns;
  const [folder, port] = [temporaryFolder(), String(await reservePort())];
  let postgres = await startEmbedded(folder, { port });
  // A crash ends its idle connections, which the pool replaces.
  const pool = new pg.Pool({ connectionString: postgres.url }).on("error", () => {});
  const settings = {
    DATABASE_URL: postgres.url,
    AUTH_SECRET: "one secret for every process",
    API_KEY: "one-key",
    SCAN_INTERVAL: "2s",
    GITHUB_API_URL: github.url,
    GITHUB_TOKEN: "test-token",
    NPM_REGISTRY_URL: npm.url,
    OSV_API_URL: osv.url,
    ...(transport === "smtp"
      ? { SMTP_URL: smtp.url }
      : { RESEND_BASE_URL: resend.url, RESEND_API_KEY: "re_test" }),
    ...{ ...slack.settings, ...discord.settings, ...hooks.settings },
  };

  const running = new Set<Product>();
  /** The last words of each process that ended without being killed. */
  const deaths: string[] = [];
  let started = 0;

  /** The database knows its connections by `name`. */
  async function start(role: "start" | "worker", given = {}) {
    const name = `process-${++started}`;
    const product = await startProduct(
      { ...settings, ...given, DATABASE_URL: `${settings.DATABASE_URL}&application_name=${name}` },
      { command: [process.execPath, inPackage("dist/shipbell.js"), role] },
    );
    running.add(product);
    void product.exited.then(() => running.delete(product) && deaths.push(product.output().slice(-2000)));
    return { ...product, name, kill: () => (running.delete(product), product.kill()) };
  }

  return {
    ...standIns,
    transport,
    settings,
    deaths,
    start,
    query: async (text: string, values?: unknown[]) => (await pool.query(text, values)).rows,

    /** With no checkpoint, so that it has to recover from its log. */
    async crashDatabase<T>(meanwhile: () => Promise<T>) {
      postgres.server.kill("SIGQUIT");
      await postgres.stop();
      return meanwhile().finally(async () => (postgres = await startEmbedded(folder, { port })));
    },

    async close() {
      await Promise.all([...running].map((product) => product.kill()));
      await pool.end();
      await Promise.all([postgres.stop(), ...Object.values(standIns).map((standIn) => standIn.close())]);
    },
  };
}
