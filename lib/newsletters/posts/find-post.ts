import type { Actor } from "@/lib/accounts/actor";
import type { Repeat, Recurrence } from "@/lib/calendar/repeat";
import { AppError } from "@/lib/errors";
import { db, type Post, type PostStatus, type Transaction } from "@/lib/platform/db";
import { requireTopic } from "../topics/access";

export interface PostIds {
  topicId: number;
  postId: number;
}

/** Until its sending starts, a post can be changed. */
export const UNSTARTED: PostStatus[] = ["draft", "scheduled", "held"];

/** A series' rule, or null for any other post. */
export const recurrenceOf = ({
  repeat,
  localTime,
  timeZone,
}: Pick<Post, "repeat" | "localTime" | "timeZone">): Recurrence | null =>
  repeat ? { repeat: repeat as Repeat, localTime: localTime!, timeZone: timeZone! } : null;

export async function requirePost(actor: Actor, { topicId, postId }: PostIds) {
  const topic = await requireTopic(actor, topicId);
  const post = await db().post.findFirst({ where: { id: postId, topicId } });
  if (!post) throw new AppError("not_found");
  return { topic, post };
}

/** The row, held until the transaction ends. Its owner's changes and its sending take turns on it. */
export async function lockPost(tx: Transaction, id: number) {
  await tx.$executeRaw`SELECT FROM "Post" WHERE id = ${id} FOR NO KEY UPDATE`;
  return tx.post.findUnique({ where: { id } });
}
