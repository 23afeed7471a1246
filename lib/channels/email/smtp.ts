import nodemailer from "nodemailer";
import { SECOND } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { singleton } from "@/lib/platform/singleton";
import type { MessageResult, Outcome, Transport } from "../channel";
import { mailsOf, type MailTemplate } from "./mail";

const CONNECTIONS = 5;

const pool = (url: string) =>
  singleton(`smtp:${url}`, () => {
    const settings = new URL(url);
    // The pool must not resend by itself: only the ledger knows whether a second copy is allowed.
    const defaults = {
      pool: true,
      maxConnections: CONNECTIONS,
      maxRequeues: 0,
      connectionTimeout: 15 * SECOND,
      socketTimeout: 60 * SECOND,
    };
    for (const [name, value] of Object.entries(defaults)) {
      if (!settings.searchParams.has(name)) settings.searchParams.set(name, String(value));
    }
    return nodemailer.createTransport(settings.href);
  });

export const smtp: Transport<MailTemplate> = {
  id: "smtp",
  // SMTP never deduplicates, so a crash must leave as few mails in doubt as possible.
  batchSize: 1,
  concurrency: CONNECTIONS,
  requestsPerSecond: Infinity,
  deduplicatesFor: 0,

  async send(parcel) {
    // A second copy has the same id, by which many mailboxes drop it.
    const messageId = `<${parcel.messages[0]!.id}@${new URL(config().BASE_URL).hostname}>`;
    try {
      await pool(config().SMTP_URL!).sendMail({ ...mailsOf(parcel)[0], messageId });
      return answered({ kind: "sent", providerId: messageId });
    } catch (error) {
      return outcomeOfError(error as SmtpError);
    }
  },
};

const answered = (result: MessageResult): Outcome => ({ kind: "answered", results: [result] });

interface SmtpError extends Error {
  code?: string;
  command?: string;
  responseCode?: number;
  syscall?: string;
}

function outcomeOfError({ code, command, responseCode = 0, syscall, message }: SmtpError): Outcome {
  const reason = `SMTP: ${message}`;
  const mailboxIsFull = /\b[45]\.2\.2\b|mailbox|over quota/i.test(message);
  if (!mailboxIsFull && /\b5\.4\.5\b|quota|sending limit/i.test(message))
    return { kind: "refused", cause: "quota", reason };
  const aboutThisMail =
    (command === "RCPT TO" || command === "DATA") && responseCode !== 530 && responseCode !== 421;
  if (aboutThisMail && responseCode) {
    // A refusal by policy may be about us, and be mended, so only a bad mailbox is final.
    const final = command === "RCPT TO" && responseCode >= 500 && !/\b5\.[47]\.\d|relay|limit/i.test(message);
    return answered({ kind: final ? "failed" : "deferred", reason });
  }
  if (responseCode >= 500 || code === "EAUTH" || code === "ETLS") {
    return { kind: "refused", cause: "setup", reason: `${reason} Check SMTP_URL and EMAIL_FROM.` };
  }
  const neverBegan =
    responseCode ||
    code === "EDNS" ||
    syscall === "connect" ||
    /^(Connection timeout|Greeting)/.test(message);
  return neverBegan ? { kind: "refused", cause: "busy", reason } : { kind: "unknown", reason };
}
