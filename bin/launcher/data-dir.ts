import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { config, SetupError } from "@/lib/platform/config";

/** Turns the file system's refusals into a line about DATA_DIR. */
export async function inDataDir<T>(work: (dataDir: string) => T | Promise<T>) {
  const { DATA_DIR } = config();
  try {
    return await work(DATA_DIR);
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
    throw new SetupError(
      `DATA_DIR ${DATA_DIR} cannot be used (${error.message}). Set it to a folder that this user can write to.`,
    );
  }
}

// Node's own recursive mkdir never returns below /proc.
function makeFolder(folder: string) {
  if (fs.existsSync(folder)) return;
  makeFolder(path.dirname(folder));
  unlessThere(() => fs.mkdirSync(folder, 0o700));
}

/** Another process that shares the folder may have been first. */
function unlessThere(create: () => void) {
  try {
    create();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
}

export function ensureWritable(dataDir: string) {
  makeFolder(dataDir);
  fs.rmdirSync(fs.mkdtempSync(path.join(dataDir, "probe-")));
}

/** The secret in a file, which is generated if need be. The file appears whole and is never replaced. */
export function keptSecret(file: string) {
  if (!fs.existsSync(file)) {
    const draft = `${file}.${process.pid}`;
    fs.writeFileSync(draft, randomBytes(32).toString("hex"), { mode: 0o600, flush: true });
    unlessThere(() => fs.linkSync(draft, file));
    fs.rmSync(draft);
  }
  return fs.readFileSync(file, "utf8").trim();
}
