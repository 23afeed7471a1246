import { once } from "node:events";
import { get, type IncomingMessage } from "node:http";
import { SECOND, sleep } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { startEmbedded } from "../database/embedded";
import { banner, type BannerLine } from "./banner";
import { checkSetup } from "./check-setup";
import { supplySecret } from "./data-dir";
import { runUntilStopped, type End } from "./lifecycle";
import { storeOperatorLink } from "./login-link";

/** A way to serve the app, once its settings and database are in place. */
type Server = { start(end: End): Promise<void>; stop(): Promise<void> };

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

/** Serves the installation until the process is told to stop. Resolves once it is ready. */
export const launch = (server: Server, extraLines: BannerLine[] = []) =>
  runUntilStopped({
    check: checkSetup,
    openEmbedded: startEmbedded,
    async start(end, notices) {
      const apiKeyFile = await supplySecret("API_KEY");
      const [loginLink] = await Promise.all([
        config().isPreview ? "none on a preview" : storeOperatorLink(),
        server.start(end).then(untilHealthy),
      ]);
      process.stdout.write(banner(loginLink, apiKeyFile, [...extraLines, ...notices]));
    },
    stop: server.stop,
  });
