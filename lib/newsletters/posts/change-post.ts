import { AppError } from "@/lib/errors";
import { db, type Post, type PostStatus, type Transaction } from "@/lib/platform/db";
import { startWork } from "@/lib/scheduling/start-work";
import { lockPost } from "./find-post";
import { wakePost } from "./wake";

const STATES: Record<PostStatus, string> = {
  draft: "is a draft",
  scheduled: "has not started yet",
  held: "has not started yet",
  sending: "is being sent",
  paused: "is paused partway",
  sent: "has been sent",
  cancelled: "was cancelled",
};

export const conflict = (message: string) =>
  new AppError("post_conflict", { details: [{ field: "status", message }] });

/** Changes a post if it is in one of these states, so that no change can cross with the start of its sending. */
export async function changePost(
  postId: number,
  allowed: PostStatus[],
  change: (tx: Transaction, post: Post) => Promise<unknown>,
) {
  await db().$transaction(async (tx) => {
    const post = await lockPost(tx, postId);
    if (!post) throw new AppError("not_found");
    if (!allowed.includes(post.status)) throw conflict(`This post ${STATES[post.status]}.`);
    await change(tx, post);
    await wakePost(tx, postId);
  });
  startWork();
}
