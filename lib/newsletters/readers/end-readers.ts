import { cancelQueued } from "@/lib/delivery/cancel-queued";
import { now } from "@/lib/platform/clock";
import type { Reader, Transaction } from "@/lib/platform/db";

type Leaver = Pick<Reader, "id" | "topicId" | "destinationId">;

/** What must follow whenever a reader stops being active, whoever caused it. */
async function leave(tx: Transaction, { id, topicId, destinationId }: Leaver) {
  await tx.reader.updateMany({ where: { id }, data: { status: "ended" } });
  await cancelQueued(tx, { destinationId, post: { topicId } }, "No longer subscribed.");
  // Or an older confirmation link could bring them back.
  await tx.readerRequest.deleteMany({ where: { topicId, destinationId } });
}

/** The reader's own wish, which nobody else can lift. A repeat changes nothing. */
export async function unsubscribeReader(tx: Transaction, reader: Leaver, postId: number | null = null) {
  const { count } = await tx.reader.updateMany({
    where: { id: reader.id, endedAt: null },
    data: { endedAt: now(), endedByPostId: postId },
  });
  if (count) await leave(tx, reader);
}

/** Takes a reader off the owner's list, and forgets their fields. An unsubscribe stays in force. */
export async function hideReader(tx: Transaction, reader: Leaver) {
  await tx.reader.updateMany({ where: { id: reader.id }, data: { removedAt: now(), fields: {} } });
  await leave(tx, reader);
}
