import { hash } from "node:crypto";
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { inspectProcess } from "./processes.mjs";

/**
 * A claim names one run of a process and one folder, so neither a reused id nor a copied folder keeps it alive.
 * @param {string} folder
 * @param {number} pid
 */
function claimOf(folder, pid) {
  const running = inspectProcess(pid);
  return running && `${pid}-${hash("sha1", `${running.started} ${statSync(folder).ino}`)}`;
}

/**
 * Takes a lock that ends with the process, however that ends. Each contender files its claim and then looks
 * for others, so two can never both see none.
 * @param {string} folder
 * @param {(holder: number) => void} whileHeld Called before each retry. Throw to give up.
 * @returns {Promise<() => void>} Releases the lock.
 */
export async function lock(folder, whileHeld) {
  mkdirSync(folder, { recursive: true });
  const own = claimOf(folder, process.pid);
  if (!own) throw new Error(`Cannot lock ${folder}, as this system does not list its processes.`);
  /** @param {string} claim */
  const withdraw = (claim) => rmSync(path.join(folder, claim), { force: true });

  for (;;) {
    writeFileSync(path.join(folder, own), "");
    const others = readdirSync(folder).filter((claim) => claim !== own);
    const rival = others.find((claim) => claim === claimOf(folder, parseInt(claim)));
    if (!rival) {
      others.forEach(withdraw);
      return () => withdraw(own);
    }
    withdraw(own);
    whileHeld(parseInt(rival));
    await sleep(50 + Math.random() * 100);
  }
}
