import { readFileSync } from "node:fs";
import { withDatabase } from "@/bin/database/connect";
import { startEmbedded } from "@/bin/database/embedded";
import { migrate } from "@/bin/database/migrate";
import { startGitHub } from "@/e2e/stand-ins/github";
import { startNpm } from "@/e2e/stand-ins/npm";
import { startOsv } from "@/e2e/stand-ins/osv";
import { startResend } from "@/e2e/stand-ins/resend";
import { startProduct, temporaryFolder, type Product } from "@/e2e/support/product";

export const AUTH_SECRET = "a secret for the benchmark";

export const LATENCY_MODELS = {
  "a flat 50 ms": { base: 50, perRepository: 0 },
  "50 ms + 20 ms a repository": { base: 50, perRepository: 20 },
};

async function buildRig(postgres?: Record<string, string>) {
  const [github, npm, osv, resend, database] = await Promise.all([
    startGitHub(),
    startNpm(),
    startOsv(),
    startResend(),
    startEmbedded(temporaryFolder(), postgres),
  ]);
  await migrate(database.url);
  const usual = {
    DATABASE_URL: database.url,
    AUTH_SECRET,
    SCHEDULER: "external",
    GITHUB_API_URL: github.url,
    NPM_REGISTRY_URL: npm.url,
    OSV_API_URL: osv.url,
    GITHUB_TOKEN: "test-token",
    RESEND_BASE_URL: resend.url,
    RESEND_API_KEY: "re_test",
  };
  let product: Product | undefined;
  return {
    github,
    npm,
    osv,
    resend,
    databaseUrl: database.url,
    settings: usual,
    query: (text: string, values?: unknown[]) =>
      withDatabase(database.url, async (client) => (await client.query(text, values)).rows),
    /** Starts the built product, in place of any that is running. */
    async start(settings: Record<string, string> = {}) {
      await product?.stop();
      return (product = await startProduct({
        ...usual,
        ...settings,
      }));
    },
    async close() {
      await product?.stop();
      await Promise.all([github.close(), npm.close(), osv.close(), resend.close(), database.stop()]);
    },
  };
}

export type Rig = Awaited<ReturnType<typeof buildRig>>;

/** Stand-ins and an empty embedded PostgreSQL, as a normal start configures it, for one piece of work. */
export async function withRig<T>(work: (rig: Rig) => Promise<T>, postgres?: Record<string, string>) {
  const rig = await buildRig(postgres);
  return work(rig).finally(rig.close);
}

/** The most memory that the process has held, in MB. Linux only. */
export const peakMemory = ({ pid }: Product) =>
  Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))![1]) / 1024;
