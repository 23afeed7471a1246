import { once } from "node:events";
import { get, type IncomingMessage } from "node:http";
import path from "node:path";
import { SECOND, sleep } from "@/lib/platform/clock";
import { config, configure, required, SetupError } from "@/lib/platform/config";
import { log } from "@/lib/platform/log";
import { startEmbedded } from "../database/embedded";
import { checkSecret } from "../database/installation";
import { migrate } from "../database/migrate";
import { fail, STOP_SIGNALS } from "../system/exit.mjs";
import { banner, type BannerLine } from "./banner";
import { checkSetup } from "./check-setup";
import { inDataDir, keptSecret } from "./data-dir";

/** Ends the process in good order: with 0, or with 1 after telling the error. */
export type End = (error?: unknown) => Promise<void>;

/** A way to serve the app, once its settings and database are in place. */
export type Server = { start(end: End): Promise<void>; stop(): Promise<void> };

/** Generates the secrets that are unset, and says where the API key is if it is one of them. */
function supplySecrets(dataDir: string) {
  const { AUTH_SECRET, API_KEY } = config();
  const apiKeyFile = API_KEY ? undefined : path.join(dataDir, "api-key");
  if (!AUTH_SECRET) configure({ AUTH_SECRET: keptSecret(path.join(dataDir, "auth-secret")) });
  if (apiKeyFile) configure({ API_KEY: keptSecret(apiKeyFile) });
  return apiKeyFile;
}

async function untilHealthy() {
  const { HOST, PORT } = config();
  const host = { "0.0.0.0": "127.0.0.1", "::": "::1" }[HOST] ?? HOST;
  for (;;) {
    const request = get({ host, port: PORT, path: "/health", agent: false });
    const [response] = (await once(request, "response").catch(() => [])) as IncomingMessage[];
    if (response?.resume().statusCode === 200) return;
    await sleep(response ? SECOND : 20);
  }
}

/** Prepares the installation and serves it until the process is told to stop. Resolves once it is ready. */
export async function launch(server: Server, extraLines: BannerLine[] = []) {
  let database: Awaited<ReturnType<typeof startEmbedded>> | undefined;
  let ending: Promise<void> | undefined;
  const end: End = (error) =>
    (ending ??= (async () => {
      await server.stop();
      if (database) {
        // Otherwise the app reports each idle connection as lost.
        log().level = "silent";
        await database.stop();
      }
      return error ? fail(error) : process.exit(0);
    })().catch(fail));
  for (const signal of STOP_SIGNALS) process.on(signal, () => void end());

  try {
    await checkSetup();
    // Absolute from here on, as Next.js changes the working directory.
    configure({ DATA_DIR: config().DATA_DIR });
    const apiKeyFile = await inDataDir(supplySecrets);
    if (!config().DATABASE_URL) {
      database = await inDataDir(startEmbedded);
      const lost = new SetupError(
        `The embedded PostgreSQL stopped. See ${database.logFile}, and start again.`,
      );
      database.server.once("exit", () => void end(lost));
      configure({ DATABASE_URL: database.url });
    }
    await migrate(required("DATABASE_URL"));
    await checkSecret(required("DATABASE_URL"));
    await server.start(end);
    await untilHealthy();
    process.stdout.write(banner(apiKeyFile, extraLines));
  } catch (error) {
    await end(error);
  }
}
