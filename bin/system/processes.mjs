import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

/**
 * What tells a running process from a later one with the same id. Undefined once it has ended.
 * @param {number} pid
 * @returns {{ started: string, command: string } | undefined}
 */
export function inspectProcess(pid) {
  return process.platform === "linux" ? askProc(pid) : askPs(pid);
}

/** @param {number} pid */
function askProc(pid) {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    if (fields[0] === "Z") return undefined;
    const boot = readFileSync("/proc/sys/kernel/random/boot_id", "utf8");
    return { started: boot + fields[19], command: readFileSync(`/proc/${pid}/cmdline`, "utf8") };
  } catch {
    return undefined;
  }
}

/** @param {number} pid */
function askPs(pid) {
  const { stdout } = spawnSync("/bin/ps", ["-ww", "-o", "state=,lstart=,command=", "-p", String(pid)], {
    encoding: "utf8",
    env: { ...process.env, LC_ALL: "C", TZ: "UTC" },
  });
  const [, started, command] = /^[^Z]\S* +(.{24}) +(.*)/.exec(stdout.trim()) ?? [];
  return started && command ? { started, command } : undefined;
}
