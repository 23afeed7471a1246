// What a reader can do with the unsubscribe link in a post.
import { msSince } from "@/lib/platform/clock";
import { db, type Reader } from "@/lib/platform/db";
import { UNDO_WITHIN } from "@/lib/subscriptions/unsubscribe";
import { readerByToken } from "./token";

const canUndo = ({ endedAt, removedAt }: Reader) => !!endedAt && !removedAt && msSince(endedAt) < UNDO_WITHIN;

/** What the unsubscribe page shows, or null when the token is no reader's. It changes nothing. */
export async function viewReaderLink(token: unknown) {
  const { reader } = (await readerByToken(token)) ?? {};
  if (!reader) return null;
  const { id, name, signUp } = reader.topic;
  // Someone whom the owner removed can still unsubscribe, which keeps them from being added again.
  return {
    email: reader.email,
    topic: { id, name, signUp },
    subscribed: !reader.endedAt,
    canUndo: canUndo(reader),
  };
}

export async function undoReaderUnsubscribe(reader: Reader) {
  if (!canUndo(reader)) return;
  await db().reader.updateMany({
    where: { id: reader.id, removedAt: null },
    data: { status: "active", endedAt: null, endedByPostId: null },
  });
}
