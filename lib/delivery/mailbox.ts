// With no mail provider, mail is kept here and read on a page.
import { mailsOf, type Mail, type MailTemplate } from "@/lib/channels";
import type { Channel, Transport } from "@/lib/channels/channel";
import { AppError } from "@/lib/errors";
import { now } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { decryptJson, encryptJson, mailboxKey, matchesSecret } from "@/lib/platform/secrets";

const PAGE_SIZE = 50;

const mailbox: Transport<MailTemplate> = {
  id: "mailbox",
  batchSize: 100,
  concurrency: 1,
  requestsPerSecond: Infinity,
  deduplicatesFor: Infinity,
  async send(parcel) {
    const data = mailsOf(parcel).map((mail, index) => ({
      key: parcel.messages[index]!.id,
      mail: encryptJson(mail),
      createdAt: now(),
    }));
    await db().mailboxMail.createMany({ data, skipDuplicates: true });
    return { kind: "answered", results: data.map(() => ({ kind: "sent", providerId: null })) };
  },
};

export const mailboxFor = (channel: Channel): Transport | null =>
  channel.id === "email" && config().mailTransport === "mailbox" ? mailbox : null;

/** The newest mails, or those before one. Only the secret link that the launcher prints opens it. */
export async function readMailbox(key: string, before?: number) {
  if (config().mailTransport !== "mailbox" || !matchesSecret(key, mailboxKey()))
    throw new AppError("not_found");
  const rows = await db().mailboxMail.findMany({
    where: { id: { lt: before } },
    orderBy: { id: "desc" },
    take: PAGE_SIZE + 1,
  });
  const mails = rows
    .slice(0, PAGE_SIZE)
    .map(({ id, createdAt, mail }) => ({ id, createdAt, ...decryptJson<Mail>(mail) }));
  return { mails, hasOlder: rows.length > PAGE_SIZE };
}
