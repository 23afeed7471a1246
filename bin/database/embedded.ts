import fs from "node:fs";
import path from "node:path";
import { MINUTE, SECOND, sleep } from "@/lib/platform/clock";
import { SetupError } from "@/lib/platform/config";
import { lock } from "../system/lock.mjs";
import { freePort } from "../system/ports.mjs";
import { inspectProcess } from "../system/processes.mjs";
import {
  accountFor,
  checkVersion,
  clusterIn,
  ensureCluster,
  passwordOf,
  USER,
  type Cluster,
} from "./cluster";
import { failureIn, findPrograms, removeCopies, runOn, STOP_SIGNAL, type Account } from "./programs";

const POLL_MS = 10;

const pidFile = ({ folder }: Cluster) => path.join(folder, "postmaster.pid");

function readPidFile(cluster: Cluster) {
  try {
    const lines = fs.readFileSync(pidFile(cluster), "utf8").split("\n");
    return { pid: Number(lines[0]), port: Number(lines[3]), ready: lines[7]?.trim() === "ready" };
  } catch {
    return undefined;
  }
}

const isServerOf = (cluster: Cluster, pid: number) =>
  inspectProcess(pid)?.command.includes(cluster.serverName);

const urlOf = (cluster: Cluster, port: number) =>
  `postgresql://${USER}:${passwordOf(cluster)}@127.0.0.1:${port}/postgres?sslmode=disable`;

/** A way into the embedded PostgreSQL, which this process may or may not have started. */
export interface Embedded {
  url: string;
  logFile: string;
  onLost(listener: () => void): void;
  /** Stops the server if this process started it. */
  stop(): Promise<void>;
}

export const hasEmbedded = (dataDir: string) =>
  fs.existsSync(dataDir) && fs.existsSync(clusterIn(dataDir).folder);

/** The server that another process runs on a data folder, if there is one. */
export function joinEmbedded(dataDir: string): Embedded | undefined {
  if (!hasEmbedded(dataDir)) return undefined;
  const cluster = clusterIn(dataDir);
  const status = readPidFile(cluster);
  if (!status?.ready || !isServerOf(cluster, status.pid)) return undefined;
  return {
    url: urlOf(cluster, status.port),
    logFile: cluster.logFile,
    onLost: (listener) =>
      void setInterval(() => isServerOf(cluster, status.pid) || listener(), SECOND).unref(),
    stop: async () => {},
  };
}

/** Stops the server of a data folder, whether this process started it or one that was killed. */
export async function stopEmbedded(dataDir: string) {
  const cluster = clusterIn(dataDir);
  const pid = readPidFile(cluster)?.pid;
  const running = () => pid && isServerOf(cluster, pid);
  if (pid && running()) process.kill(pid, STOP_SIGNAL);
  for (const deadline = Date.now() + MINUTE; running(); await sleep(POLL_MS)) {
    if (Date.now() > deadline)
      throw new SetupError(`PostgreSQL does not stop. End process ${pid} and try again.`);
  }
  // PostgreSQL would take whatever now has the old id for a running server.
  fs.rmSync(pidFile(cluster), { force: true });
  removeCopies(cluster.serverName);
}

function lockDataDir(dataDir: string) {
  // Long enough for a launcher that was just told to stop.
  const deadline = Date.now() + 2 * SECOND;
  return lock(path.join(dataDir, "lock"), (holder) => {
    if (Date.now() < deadline) return;
    throw new SetupError(
      `Shipbell is already running on ${dataDir}, as process ${holder}. Stop it, or set another DATA_DIR.`,
    );
  });
}

async function launch(cluster: Cluster, programs: string, account: Account | undefined, extra: object) {
  const program = path.join(programs, "bin/postgres");
  for (const deadline = Date.now() + 10 * SECOND; ; await sleep(200)) {
    const port = await freePort();
    const settings = { port, listen_addresses: "127.0.0.1", unix_socket_directories: "", ...extra };
    const server = runOn({ ...cluster, program, account }, (at) => [
      `--cluster_name=${cluster.serverName}`,
      ...Object.entries(settings).map(([name, value]) => `--${name}=${value}`),
      `-D${at}`,
    ]);

    for (; server.exitCode === null && !server.signalCode; await sleep(POLL_MS)) {
      const status = readPidFile(cluster);
      if (status?.ready && status.pid === server.pid) return { server, port: settings.port };
    }
    // A killed server's sessions take a moment to end, and another program can take the port first.
    const failure = failureIn(cluster.logFile);
    if (!/still in use|TCP\/IP sockets/.test(failure.message) || Date.now() > deadline) throw failure;
  }
}

/** Starts PostgreSQL on a data folder, which it keeps to itself until `stop`. */
export async function startEmbedded(dataDir: string, settings: Record<string, string> = {}) {
  const cluster = clusterIn(dataDir);
  checkVersion(cluster);
  const unlock = await lockDataDir(dataDir);
  const abandon = () => removeCopies(cluster.serverName);
  process.once("exit", abandon);
  async function stop() {
    process.off("exit", abandon);
    await stopEmbedded(dataDir).finally(unlock);
  }
  try {
    await stopEmbedded(dataDir);
    const account = accountFor(cluster);
    const programs = findPrograms(cluster.serverName, account);
    await ensureCluster(cluster, programs, account);
    const { server, port } = await launch(cluster, programs, account, settings);
    const onLost = (listener: () => void) => void server.once("exit", listener);
    return { url: urlOf(cluster, port), server, logFile: cluster.logFile, onLost, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
