import { once } from "node:events";
import { connect } from "node:net";
import type { SendMailOptions } from "nodemailer";
import type SMTPPool from "nodemailer/lib/smtp-pool";
import { SECOND } from "@/lib/platform/clock";
import { config, isLoopback } from "@/lib/platform/config";
import { singleton } from "@/lib/platform/singleton";
import type { MessageResult, Transport, Trouble } from "../channel";
import { mailsOf, type Mail, type MailTemplate } from "./mail";

const CONNECTIONS = 5;

/** Nodemailer's own sockets hold back the end of each mail until the rest is acknowledged, which takes 40 ms. */
export function getSocket(options: SMTPPool.Options, done: (error: null, opened?: object) => void) {
  const { host, secure, port = secure ? 465 : 587, localAddress, connectionTimeout } = options;
  const connection = connect({ host, port, localAddress, noDelay: true, keepAlive: true });
  once(connection, "connect", { signal: AbortSignal.timeout(connectionTimeout!) }).then(
    () => done(null, { connection }),
    () => {
      connection.destroy();
      // Nodemailer now tries by itself. An error from here would cost the pool a connection for good.
      done(null);
    },
  );
}

/** How far a mail has come. Only once its body is on the way does a lost connection leave it in doubt. */
type Stage = "connecting" | "envelope" | "body";
type Watched = SendMailOptions & { onStage(stage: Stage): void };

const pool = (url: string) =>
  singleton(`smtp:${url}`, async () => {
    const { default: nodemailer } = await import("nodemailer");
    const settings = new URL(url);
    // The pool must not resend by itself: only the ledger knows whether a second copy is allowed.
    const defaults = {
      pool: true,
      maxConnections: CONNECTIONS,
      maxRequeues: 0,
      connectionTimeout: 15 * SECOND,
      socketTimeout: 60 * SECOND,
      // Otherwise the login goes in the clear to a server that offers no STARTTLS, or whose offer was stripped.
      requireTLS: !!settings.username && !isLoopback(settings.hostname),
    };
    for (const [name, value] of Object.entries(defaults)) {
      if (!settings.searchParams.has(name)) settings.searchParams.set(name, String(value));
    }
    const transport = nodemailer.createTransport(settings.href);
    transport.use("stream", ({ data, message }, next) => {
      const { onStage } = data as Watched;
      // The body is made once a connection is ready, and flows once the server has asked for it.
      message.processFunc((body) => {
        onStage("envelope");
        return body.once("resume", () => onStage("body"));
      });
      next();
    });
    return settings.searchParams.has("proxy") ? transport : Object.assign(transport, { getSocket });
  });

/** Connects and logs in as a send would, and throws if it cannot. */
export const verifySmtp = async () => (await pool(config().SMTP_URL!)).verify();

/** A batch is one mail, unless the server is so quick that the ledger's work for each would hold it up. */
const BATCH_TIME = 200;
const LARGEST_BATCH = 10;
const pace = () => singleton(`smtp-pace:${config().SMTP_URL}`, () => ({ msPerMail: BATCH_TIME }));

async function sendOne(mail: Mail, id: string): Promise<MessageResult | Trouble> {
  // A second copy has the same id, by which many mailboxes drop it.
  const messageId = `<${id}@${new URL(config().BASE_URL).hostname}>`;
  let stage: Stage = "connecting";
  const watched: Watched = { ...mail, messageId, onStage: (reached) => (stage = reached) };
  try {
    const transport = await pool(config().SMTP_URL!);
    const startedAt = performance.now();
    await transport.sendMail(watched);
    pace().msPerMail += (performance.now() - startedAt - pace().msPerMail) / 10;
    return { kind: "sent", providerId: messageId };
  } catch (error) {
    return outcomeOfError(error as SmtpError, stage);
  }
}

export const smtp: Transport<MailTemplate> = {
  id: "smtp",
  get batchSize() {
    return Math.max(1, Math.min(LARGEST_BATCH, Math.floor(BATCH_TIME / pace().msPerMail)));
  },
  // One more than there are connections, so that none is idle while a batch is being recorded.
  concurrency: CONNECTIONS + 1,
  requestsPerSecond: Infinity,
  deduplicatesFor: 0,

  async send(parcel, _key, onProgress) {
    const results: MessageResult[] = [];
    for (const [index, mail] of mailsOf(parcel).entries()) {
      // SMTP never deduplicates, so a crash must leave no more than one mail of a batch in doubt.
      if (index > 0) await onProgress(results);
      const result = await sendOne(mail, parcel.messages[index]!.id);
      if (result.kind === "refused" || result.kind === "unknown")
        return { kind: "answered", results, brokeOff: result };
      results.push(result);
    }
    return { kind: "answered", results };
  },
};

interface SmtpError extends Error {
  code?: string;
  command?: string;
  responseCode?: number;
}

function outcomeOfError(
  { code, command, responseCode = 0, message }: SmtpError,
  stage: Stage,
): MessageResult | Trouble {
  const reason = `SMTP: ${message}`;
  // A server quotes the address, in which a stranger can put any word.
  const words = message.replace(/\S+@\S+/g, "");
  const aboutTheMailbox = /\b[45]\.(1\.\d+|2\.2)\b|mailbox|over quota/i.test(words);
  if (!aboutTheMailbox && /\b5\.4\.5\b|quota|sending limit/i.test(words))
    return { kind: "refused", cause: "quota", reason };
  const aboutThisMail =
    (command === "RCPT TO" || command === "DATA") && responseCode !== 530 && responseCode !== 421;
  if (aboutThisMail && responseCode) {
    // A refusal by policy may be about us, and be mended, so only a bad mailbox is final.
    const final = command === "RCPT TO" && responseCode >= 500 && !/\b5\.[47]\.\d|relay|limit/i.test(words);
    return { kind: final ? "failed" : "deferred", reason };
  }
  // Nodemailer reports a certificate that it cannot trust as any other broken socket.
  if (responseCode >= 500 || code === "EAUTH" || code === "ETLS" || /certificate/.test(words)) {
    return { kind: "refused", cause: "setup", reason: `${reason} Check SMTP_URL and EMAIL_FROM.` };
  }
  if (responseCode || stage === "connecting") return { kind: "refused", cause: "busy", reason };
  return { kind: stage === "body" ? "unknown" : "deferred", reason };
}
