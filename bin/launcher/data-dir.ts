import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { config, configure, SetupError } from "@/lib/platform/config";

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

const SECRET_FILES = { AUTH_SECRET: "auth-secret", API_KEY: "api-key" };

export type SecretName = keyof typeof SECRET_FILES;

export const secretFile = (name: SecretName) => path.join(config().DATA_DIR, SECRET_FILES[name]);

/** The secret that DATA_DIR holds, if any. */
export const keptSecret = (name: SecretName) =>
  inDataDir(() =>
    fs.existsSync(secretFile(name)) ? fs.readFileSync(secretFile(name), "utf8").trim() : undefined,
  );

/** The file appears whole, and one that is there is never replaced. */
export const keepSecret = (name: SecretName, secret: string) =>
  inDataDir((dataDir) => {
    makeFolder(dataDir);
    const draft = `${secretFile(name)}.${process.pid}`;
    fs.writeFileSync(draft, secret, { mode: 0o600, flush: true });
    unlessThere(() => fs.linkSync(draft, secretFile(name)));
    fs.rmSync(draft);
  });

/** Puts a secret that is unset in force from its file, which is generated if need be. Returns that file. */
export async function supplySecret(name: SecretName) {
  if (config()[name]) return undefined;
  if ((await keptSecret(name)) === undefined) await keepSecret(name, randomBytes(32).toString("hex"));
  configure({ [name]: await keptSecret(name) });
  return secretFile(name);
}
