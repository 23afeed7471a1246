import { nextRun } from "@/lib/calendar/repeat";
import { now } from "@/lib/platform/clock";
import type { Transaction } from "@/lib/platform/db";
import { recurrenceOf } from "./find-post";

/** For a backup that its installation outlived: the posts that were under way or due have gone out since. */
export async function discardPosts(tx: Transaction) {
  for (const post of await tx.post.findMany({
    where: { status: "scheduled", scheduledAt: { lte: now() } },
  })) {
    const rule = recurrenceOf(post);
    await tx.post.updateMany({
      where: { id: post.id, status: "scheduled" },
      data: rule ? { scheduledAt: nextRun(rule, now()) } : { status: "held" },
    });
  }
  await tx.post.updateMany({
    where: { status: { in: ["sending", "paused"] } },
    data: { status: "cancelled", finishedAt: now() },
  });
}
