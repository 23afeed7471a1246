// What happens when a post's time comes. The caller holds its lock.
import { nextRun, type Recurrence } from "@/lib/calendar/repeat";
import { ago, DAY, latestOf, MINUTE, now } from "@/lib/platform/clock";
import type { Post, Transaction } from "@/lib/platform/db";
import { hasRoundUp } from "./read-draft";
import { roundUpSoFar, takeRoundUp } from "./round-up";
import { tellOwners } from "./tell-owners";
import { wakePost } from "./wake";

/** Later than this, it may be stale or come from a restored backup, so its owner decides. */
const OVERDUE_AFTER = DAY;

/** Fixes its audience and its round-up, unless it must wait or has nothing to tell. */
export async function startPost(tx: Transaction, post: Post) {
  const { id, seriesId, topicId } = post;
  if (post.scheduledAt! < ago(OVERDUE_AFTER))
    return tellOwners(tx, await tx.post.update({ where: { id }, data: { status: "held" } }));

  const roundUp = seriesId && hasRoundUp(post) ? await takeRoundUp(tx, seriesId, id) : undefined;
  if (roundUp?.length === 0) {
    await tx.post.update({ where: { id }, data: { status: "draft", scheduledAt: null } });
    return;
  }
  const last = await tx.reader.findFirst({ where: { topicId }, orderBy: { id: "desc" } });
  await tx.post.update({
    where: { id },
    data: { status: "sending", startedAt: now(), lastReaderId: last?.id ?? 0, roundUp },
  });
}

/** Whether the last issue still waits to be approved, or for its turn to be sent, so that another would pile up. */
const isBehind = (tx: Transaction, { id, approval }: Post) =>
  tx.post.count({
    where: {
      seriesId: id,
      OR: [
        { status: { in: ["scheduled", "paused", ...(approval ? (["draft", "held"] as const) : [])] } },
        { status: "sending", deliveries: { some: { status: "queued", attempts: 0 } } },
      ],
    },
  });

/** Makes one issue for however many runs are due, and moves the series on in the same transaction. */
export async function runSeries(tx: Transaction, series: Post, rule: Recurrence) {
  const { id, topicId, authorId, title, content, format, approval } = series;
  const skips = (await isBehind(tx, series)) || (hasRoundUp(series) && !(await roundUpSoFar(id, tx)).length);
  await tx.post.update({
    where: { id },
    data: { scheduledAt: nextRun(rule, now()), skippedAt: skips ? now() : null },
  });
  if (skips) return;

  await tx.post.deleteMany({ where: { seriesId: id, status: "held" } });
  // The issue is overdue only if none of the runs that it stands for is recent.
  const recent = nextRun(rule, ago(OVERDUE_AFTER - MINUTE));
  const scheduledAt = latestOf(series.scheduledAt!, recent <= now() ? recent : null);
  const issue = await tx.post.create({
    data: {
      topicId,
      authorId,
      title,
      content,
      format,
      seriesId: id,
      createdAt: now(),
      ...(approval ? { status: "draft" } : { status: "scheduled", scheduledAt }),
    },
  });
  await (approval ? tellOwners(tx, issue) : wakePost(tx, issue.id));
}
