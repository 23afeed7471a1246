// A reader's unsubscribe token names the reader and the post, and signs both, so a send stores no row for it.
import { db } from "@/lib/platform/db";
import { deriveToken, matchesSecret } from "@/lib/platform/secrets";

const ID_DIGITS = 8;
const TOKEN = /^([0-7][\da-f]{7})([0-7][\da-f]{7})[\da-f]{48}$/;

/** 64 hex digits, like every link token. With `postId`, an unsubscribe by it is put down to that post. */
export function readerToken({ id, email }: { id: number; email: string }, postId = 0) {
  const ids = [id, postId].map((part) => part.toString(16).padStart(ID_DIGITS, "0")).join("");
  return ids + deriveToken(`reader:${ids}:${email}`).slice(ids.length);
}

/** The reader and the post that a token from outside names, or null when it is no reader's. */
export async function readerByToken(token: unknown) {
  const parts = typeof token === "string" && TOKEN.exec(token);
  if (!parts) return null;
  const [id, postId] = [parseInt(parts[1]!, 16), parseInt(parts[2]!, 16)];
  const reader = await db().reader.findUnique({ where: { id }, include: { topic: true } });
  return reader && matchesSecret(token, readerToken(reader, postId))
    ? { reader, postId: postId || null }
    : null;
}
