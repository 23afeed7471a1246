import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { stopEmbedded } from "@/bin/database/embedded";
import { inPackage } from "@/bin/paths.mjs";
import { lock } from "@/bin/system/lock.mjs";
import { isLoopback } from "@/lib/platform/config";
import { reservePort } from "./ports";

type Settings = Record<string, string | undefined>;
type SpawnOptions = { command?: string[]; cwd?: string; uid?: number; gid?: number };

const UPSTREAMS = [
  "SLACK_API_URL",
  "DISCORD_API_URL",
  "TELEGRAM_API_URL",
  "GITHUB_API_URL",
  "GITLAB_URL",
  "GITEA_URL",
  "DOCKER_HUB_URL",
  "DOCKER_REGISTRY_URL",
  "GHCR_URL",
  "QUAY_URL",
  "NPM_REGISTRY_URL",
  "PYPI_URL",
  "CRATES_INDEX_URL",
  "GO_PROXY_URL",
  "MAVEN_URL",
  "RUBYGEMS_URL",
  "NUGET_URL",
  "OSV_API_URL",
  "RESEND_BASE_URL",
  "QSTASH_URL",
  "OPENAI_BASE_URL",
];
/** These have no default address, so unset they reach nothing. */
const OPTIONAL_UPSTREAMS = ["UPSTASH_REDIS_REST_URL", "REDIS_URL", "SMTP_URL", "CRATES_API_URL"];

/** Vitest ends its workers without warning, so there the global setup owns this folder. */
let parentFolder = process.env.TEST_FOLDER;

/** Lasts as long as the test run, so that a second product can start on it. */
export function temporaryFolder() {
  if (!parentFolder) {
    const made = (parentFolder = mkdtempSync(path.join(tmpdir(), "shipbell-test-")));
    process.once("exit", () => rmSync(made, { recursive: true, force: true, maxRetries: 10 }));
  }
  return mkdtempSync(path.join(parentFolder, "data-"));
}

async function withDefaults(given: Settings) {
  const closedPort = `http://127.0.0.1:${await reservePort()}`;
  const env: Settings = {
    PATH: process.env.PATH,
    PORT: String(await reservePort()),
    GRPC_PORT: String(await reservePort()),
    DATA_DIR: given.DATA_DIR ?? temporaryFolder(),
    CRON_SECRET: "cron-secret-for-tests",
    ...given,
  };
  for (const name of UPSTREAMS) env[name] ||= closedPort;
  for (const name of [...UPSTREAMS, ...OPTIONAL_UPSTREAMS]) {
    const url = env[name];
    if (url && !isLoopback(new URL(url).hostname)) throw new Error(`${name} must be a loopback address.`);
  }
  return env;
}

/** Runs the built launcher, in a process group of its own and with no settings but these. */
export async function spawnProduct(settings: Settings = {}, options: SpawnOptions = {}) {
  const env = await withDefaults(settings);
  const { command = [process.execPath, inPackage("dist/shipbell.js")], ...rest } = options;
  const child = spawn(command[0]!, command.slice(1), {
    // Away from the checkout's `.env`.
    cwd: rest.cwd ?? temporaryFolder(),
    ...rest,
    env: env as NodeJS.ProcessEnv,
    detached: true,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const end = () => child.kill();
  process.once("exit", end);

  let output = "";
  /** The exit code, once the launcher and all that shares its output have ended. */
  const exited = once(child, "close").then(([code]) => {
    process.off("exit", end);
    return code as number | null;
  });
  /** Whether it printed its banner before it ended. */
  const ready = new Promise<boolean>((resolve) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text: string) => {
        output += text;
        if (text.includes("Shipbell is ready")) resolve(true);
      });
    }
    void exited.then(() => resolve(false));
  });
  return { env, child, ready, exited, output: () => output };
}

/** Starts the built product. The same DATA_DIR, or DATABASE_URL and AUTH_SECRET, make it a restart. */
export async function startProduct(settings: Settings = {}, options: SpawnOptions = {}) {
  const { env, child, ready, exited, output } = await spawnProduct(settings, options);
  if (!(await ready)) throw new Error(`The product did not start:\n${output()}`);
  const url = `http://localhost:${env.PORT}`;
  const dataDir = env.DATA_DIR!;

  return {
    url,
    grpcPort: Number(env.GRPC_PORT),
    dataDir,
    pid: child.pid!,
    apiKey: env.API_KEY || readFileSync(path.join(dataDir, "api-key"), "utf8"),
    cronSecret: env.CRON_SECRET!,
    /** Undefined when mail goes to a provider. */
    mailboxUrl: /http\S+\/mailbox\/\w+/.exec(output())?.[0],
    output,
    exited,

    async tick({ all = false } = {}) {
      const response = await fetch(`${url}/api/cron/tick${all ? "?all=true" : ""}`, {
        method: "POST",
        headers: { authorization: `Bearer ${env.CRON_SECRET}` },
      });
      if (!response.ok) throw new Error(`The tick answered ${response.status}: ${await response.text()}`);
      return response.json();
    },

    /** Stops it in good order. After `kill`, stops the embedded PostgreSQL unless a restart has taken it over. */
    async stop() {
      child.kill("SIGTERM");
      const code = await exited;
      if (code === null && existsSync(path.join(dataDir, "postgres"))) await stopOrphan(dataDir);
      return code;
    },

    /** `kill -9`, which leaves an embedded PostgreSQL running. */
    async kill() {
      child.kill("SIGKILL");
      await exited;
    },
  };
}

async function stopOrphan(dataDir: string) {
  const unlock = await lock(path.join(dataDir, "lock"), () => {
    throw new Error("Taken over");
  }).catch(() => undefined);
  if (unlock) await stopEmbedded(dataDir).finally(unlock);
}

export type Product = Awaited<ReturnType<typeof startProduct>>;
