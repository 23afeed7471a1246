import { once } from "node:events";
import { createServer } from "node:http";
import { METRICS_TYPE, metricsText } from "@/lib/monitoring/metrics-text";
import { config, SetupError } from "@/lib/platform/config";
import { closeOnShutdown, stopServing } from "@/lib/platform/shutdown";
import { startTimer } from "@/lib/tick/timer";
import { joinEmbedded } from "../database/embedded";
import { runUntilStopped } from "../launcher/lifecycle";
import { explainAs } from "./installation";

const MAIL = {
  resend: "Mail goes through Resend",
  smtp: "Mail goes through SMTP",
  mailbox: "Mail goes to the local mailbox",
  none: "Mail waits until RESEND_API_KEY or SMTP_URL is set",
};

// A worker never starts the embedded database, as holding DATA_DIR would shut the site out of it.
async function join(dataDir: string) {
  const database = joinEmbedded(dataDir);
  if (database) return database;
  throw new SetupError(
    `A worker needs a database that is running. Set DATABASE_URL, or first run \`shipbell start\` on ${dataDir}.`,
  );
}

/** A worker's scans and sends are counted in its own process, so only it can show them. */
async function serveMonitoring(port: number) {
  const server = createServer(async ({ url = "" }, response) => {
    const [path] = url.split("?");
    if (path === "/metrics") response.setHeader("content-type", METRICS_TYPE).end(await metricsText());
    else if (path === "/health")
      response.setHeader("content-type", "application/json").end('{"status":"ok"}');
    else response.writeHead(404).end();
  });
  await once(server.listen(port, config().HOST), "listening").catch(
    explainAs(`The worker cannot listen on port ${port}`, "Give each worker a WORKER_PORT of its own."),
  );
  closeOnShutdown(server);
}

export const worker = () =>
  runUntilStopped({
    openEmbedded: join,
    async start(_end, notices) {
      const { mailTransport, BASE_URL, WORKER_PORT } = config();
      if (WORKER_PORT) await serveMonitoring(WORKER_PORT);
      startTimer();
      process.title = "shipbell worker";
      const lines = [
        "Shipbell is ready, as a worker that serves no pages. Ctrl-C stops it.",
        `${MAIL[mailTransport]}, with links to ${BASE_URL}.`,
        ...notices.map(([, text]) => text),
      ];
      console.log(lines.join("\n"));
    },
    stop: stopServing,
  });
