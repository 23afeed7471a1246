import { wakeJobs, wakeOrQueueJob } from "@/lib/jobs/job";
import { db, sql, type Transaction } from "@/lib/platform/db";

/** Has a post's job look at it afresh. */
export const wakePost = (tx: Transaction, postId: number) =>
  wakeOrQueueJob(tx, { kind: "post", key: String(postId), cursor: {} });

/** After mail has gone, a post may have room for more recipients, or be finished. */
export const wakeSendingPosts = () =>
  wakeJobs(
    db(),
    sql`kind = 'post' AND key = ANY(ARRAY(SELECT id::text FROM "Post" WHERE status = 'sending'))`,
  );
