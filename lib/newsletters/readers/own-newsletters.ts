// What a signed-in reader knows and decides of the newsletters that their address gets.
import { z } from "zod";
import type { Actor } from "@/lib/accounts/actor";
import { ownDestination } from "@/lib/destinations/own-destination";
import { AppError } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { db, type Transaction } from "@/lib/platform/db";
import { provedAddress } from "@/lib/senders/senders";
import type { Fields } from "../topics/fields";
import { hideReader, unsubscribeReader } from "./end-readers";

export const ownNewsletter = z.object({
  topicId: z.int(),
  name: z.string(),
  subscribed: z.boolean(),
  since: z.iso.datetime(),
  fields: z.record(z.string(), z.string()).describe("What the topic's owner knows of you."),
});
export const newsletterChoice = z.object({ topicId: z.int32() }).meta({ example: { topicId: 1 } });

export type OwnNewsletter = z.infer<typeof ownNewsletter>;

const readBy = (email: string | null) => ({
  destination: { own: true, channel: "email", target: email ?? "" },
});

export async function listOwnNewsletters(actor: Actor) {
  const readers = await db().reader.findMany({
    where: { ...readBy(provedAddress(actor)), removedAt: null },
    include: { topic: true },
    orderBy: { id: "asc" },
  });
  const items = readers.map(({ topicId, topic, status, createdAt, fields }): OwnNewsletter => ({
    topicId,
    name: topic.name,
    subscribed: status === "active",
    since: createdAt.toISOString(),
    fields: fields as Fields,
  }));
  return { items };
}

export async function leaveNewsletter(actor: Actor, input: unknown) {
  const email = provedAddress(actor);
  const { topicId } = validate(newsletterChoice, input);
  const reader = await db().reader.findFirst({ where: { ...readBy(email), topicId } });
  if (!reader) throw new AppError("not_found");
  await db().$transaction((tx) => unsubscribeReader(tx, reader));
}

/**
 * For an account that is being deleted. Its newsletters end, and the record of that moves to a bare destination
 * which outlives the account, or the next import would start them again.
 */
export async function endOwnNewsletters(tx: Transaction, email: string) {
  await tx.address.updateMany({ where: { email }, data: { name: null } });
  const readers = await tx.reader.findMany({ where: readBy(email) });
  if (readers.length === 0) return;
  for (const reader of readers) {
    await unsubscribeReader(tx, reader);
    await hideReader(tx, reader);
  }
  const { destinationId } = readers[0]!;
  await tx.destination.update({ where: { id: destinationId }, data: { own: false } });
  await tx.reader.updateMany({
    where: { destinationId },
    data: { destinationId: await ownDestination(tx, email) },
  });
}
