import { setFlagsFromString } from "node:v8";
import { ALL_SENDING, PAUSED_NOTICE } from "@/lib/delivery/all-sending";
import { config, configure, required, SetupError } from "@/lib/platform/config";
import { log } from "@/lib/platform/log";
import { withDatabase } from "../database/connect";
import type { Embedded } from "../database/embedded";
import { checkSecret } from "../database/installation";
import { migrate } from "../database/migrate";
import { fail, STOP_SIGNALS } from "../system/exit.mjs";
import type { BannerLine } from "./banner";
import { inDataDir, supplySecret } from "./data-dir";

/** Ends the process in good order: with 0, or with 1 after telling the error. */
export type End = (error?: unknown) => Promise<void>;

/** What a long-running process does with an installation. */
interface Role {
  /** Throws the faults that can be found before anything is started. */
  check?(): Promise<void>;
  openEmbedded(dataDir: string): Promise<Embedded>;
  /** Starts the work and prints that it is ready, with these lines. */
  start(end: End, notices: BannerLine[]): Promise<void>;
  stop(): Promise<void>;
}

/** Migrates the database in force, and ties it to the secret, which is generated if it is unset. */
export async function prepareInstallation() {
  if (config().VERCEL && !config().AUTH_SECRET) {
    throw new SetupError(
      "AUTH_SECRET must be set on Vercel, where no file lasts. `openssl rand -hex 32` makes one.",
    );
  }
  await supplySecret("AUTH_SECRET");
  if (config().isPreview) return;
  await migrate(required("DATABASE_URL"));
  await checkSecret(required("DATABASE_URL"));
}

async function pauseNotices(): Promise<BannerLine[]> {
  const { rowCount } = await withDatabase(required("DATABASE_URL"), (client) =>
    client.query('SELECT FROM "Provider" WHERE id = $1', [ALL_SENDING]),
  );
  if (!rowCount) return [];
  log().warn(PAUSED_NOTICE);
  return [["Paused", PAUSED_NOTICE]];
}

/** Prepares the installation and plays a role until the process is told to stop. Resolves once it is ready. */
export async function runUntilStopped(role: Role) {
  // On a machine with much memory, V8 would let the heap grow to four times what is alive. This sets no limit.
  setFlagsFromString("--heap-growing-percent=25");
  let database: Embedded | undefined;
  let ending: Promise<void> | undefined;
  const end: End = (error) =>
    (ending ??= (async () => {
      await role.stop();
      if (database) {
        // Otherwise the app reports each idle connection as lost.
        log().level = "silent";
        await database.stop();
      }
      return error ? fail(error) : process.exit(0);
    })().catch(fail));
  for (const signal of STOP_SIGNALS) process.on(signal, () => void end());

  try {
    await role.check?.();
    // Absolute from here on, as Next.js changes the working directory.
    configure({ DATA_DIR: config().DATA_DIR });
    if (!config().DATABASE_URL) {
      database = await inDataDir(role.openEmbedded);
      const lost = new SetupError(
        `The embedded PostgreSQL stopped. See ${database.logFile}, and start again.`,
      );
      database.onLost(() => void end(lost));
      configure({ DATABASE_URL: database.url });
    }
    await prepareInstallation();
    await role.start(end, config().isPreview ? [] : await pauseNotices());
  } catch (error) {
    await end(error);
  }
}
