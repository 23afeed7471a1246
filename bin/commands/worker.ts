import { config, SetupError } from "@/lib/platform/config";
import { stopServing } from "@/lib/platform/shutdown";
import { startTimer } from "@/lib/tick/timer";
import { joinEmbedded } from "../database/embedded";
import { runUntilStopped } from "../launcher/lifecycle";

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

export const worker = () =>
  runUntilStopped({
    openEmbedded: join,
    async start(_end, notices) {
      startTimer();
      process.title = "shipbell worker";
      const { mailTransport, BASE_URL } = config();
      const lines = [
        "Shipbell is ready, as a worker that serves no pages. Ctrl-C stops it.",
        `${MAIL[mailTransport]}, with links to ${BASE_URL}.`,
        ...notices.map(([, text]) => text),
      ];
      console.log(lines.join("\n"));
    },
    stop: stopServing,
  });
