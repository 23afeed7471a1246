// What the commands that run once and end have in common.
import { constants } from "node:os";
import { messageOf } from "@/lib/errors";
import { config, configure, SetupError } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { log } from "@/lib/platform/log";
import { hasEmbedded, joinEmbedded, startEmbedded } from "../database/embedded";
import { ensureWritable, inDataDir } from "../launcher/data-dir";
import { STOP_SIGNALS } from "../system/exit.mjs";

/** Prisma puts the call that failed above the cause. */
export const causeOf = (error: unknown) => messageOf(error).trim().split("\n").at(-1)!.replace(/\.$/, "");

/** For `catch`: makes one line of an error that is not one already. */
export function explainAs(failure: string, mend: string) {
  return (error: unknown): never => {
    throw error instanceof SetupError ? error : new SetupError(`${failure} (${causeOf(error)}). ${mend}`);
  };
}

/** Exiting, unlike being killed, removes half-written files and stops a database that this process started. */
function exitOnSignals() {
  for (const signal of STOP_SIGNALS) process.on(signal, () => process.exit(128 + constants.signals[signal]));
}

async function openEmbedded(dataDir: string, create: boolean) {
  const joined = joinEmbedded(dataDir);
  if (joined) return { ...joined, joined: true };
  if (!create && !hasEmbedded(dataDir))
    throw new SetupError(`There is no installation in ${dataDir}. Set DATA_DIR or DATABASE_URL to find it.`);
  ensureWritable(dataDir);
  return { ...(await startEmbedded(dataDir)), joined: false };
}

/**
 * Does some work with the database in force: DATABASE_URL, or else the embedded one, which is joined if it is
 * running and otherwise started for as long as the work takes.
 */
export async function withInstallation<T>(
  { create }: { create: boolean },
  work: (database: { url: string; joined: boolean }) => Promise<T>,
) {
  exitOnSignals();
  // A command speaks in sentences, and each failure reaches it as an error.
  log().level = "silent";
  const url = config().DATABASE_URL;
  if (url) return work({ url, joined: false });

  const database = await inDataDir((dataDir) => openEmbedded(dataDir, create));
  configure({ DATABASE_URL: database.url });
  try {
    return await work(database);
  } finally {
    await database.stop();
  }
}

/** Runs use cases, and then closes their connections, which would keep the process alive. */
export const withPrisma = <T>(work: () => Promise<T>) => work().finally(() => db().$disconnect());
