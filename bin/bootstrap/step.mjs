import { spawn } from "node:child_process";
import { once } from "node:events";
import { inPackage } from "../paths.mjs";
import { lock } from "../system/lock.mjs";
import { STOP_SIGNALS } from "../system/exit.mjs";

/**
 * Does a piece of preparation unless it is done. Processes in one checkout take turns.
 * @param {string} label
 * @param {() => boolean} isDone
 * @param {() => Promise<void>} work
 */
export async function step(label, isDone, work) {
  if (isDone()) return;
  let told = false;
  const unlock = await lock(inPackage("dist/.lock"), (holder) => {
    if (!told) console.log(`Waiting for process ${holder}, which is preparing this checkout…`);
    told = true;
  });
  try {
    if (isDone()) return;
    console.log(`${label}…`);
    await work();
  } finally {
    unlock();
  }
}

/**
 * Runs a program in the checkout. If the program fails or we are told to stop, this process ends after it.
 * @param {string[]} command
 * @param {{ env?: Record<string, string>, quiet?: boolean }} [options] A quiet one is heard only if it fails.
 */
export async function run([program = "", ...args], { env, quiet } = {}) {
  const child = spawn(program, args, {
    cwd: inPackage("."),
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1", CHECKPOINT_DISABLE: "1", ...env },
    stdio: quiet ? ["ignore", "pipe", "pipe"] : "inherit",
  });
  /** @type {Buffer[]} */
  const output = [];
  for (const stream of [child.stdout, child.stderr]) stream?.on("data", (chunk) => output.push(chunk));
  let stopped = false;
  /** @param {NodeJS.Signals} signal */
  const forward = (signal) => (stopped = child.kill(signal));
  for (const signal of STOP_SIGNALS) process.on(signal, forward);
  const [code] = await once(child, "close");
  for (const signal of STOP_SIGNALS) process.off(signal, forward);
  if (code === 0 && !stopped) return;
  if (!stopped) await new Promise((resolve) => process.stderr.write(Buffer.concat(output), resolve));
  process.exit(1);
}

/**
 * The command that runs an installed tool with this Node.js.
 * @param {string} name
 * @param {string[]} args
 */
export const tool = (name, ...args) => [process.execPath, inPackage(`node_modules/.bin/${name}`), ...args];
