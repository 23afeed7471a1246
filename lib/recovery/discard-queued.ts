import { DISCARDED } from "@/lib/delivery/cancel-queued";
import { discardPosts } from "@/lib/newsletters/posts/discard-posts";
import { floorTo, HOUR, now, SECOND } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";

/**
 * For a backup that its installation outlived: what it had queued went out long ago, and its seen set lacks what
 * was told since. So the queue is cancelled, and every followed project takes a silent baseline from now.
 * Mail that people have asked for since the pause began is kept.
 */
export function discardQueued(pausedAt: Date) {
  return db().$transaction(
    async (tx) => {
      // First, so that a check under way has either queued its news already or lost its lease.
      const projects = await tx.$executeRaw`
        UPDATE "Project" SET "followedSince" = ${floorTo(now(), SECOND)}, baselined = false, "dueAt" = ${now()}, "leaseToken" = NULL
        WHERE id IN (SELECT id FROM "Project" WHERE "followedSince" IS NOT NULL ORDER BY id FOR NO KEY UPDATE)`;
      await discardPosts(tx);
      await tx.batch.deleteMany();
      // Or what is discarded would be made up for by its twin.
      await tx.job.deleteMany({ where: { kind: "twins" } });
      const discarded = await tx.$executeRaw`
        UPDATE "Delivery" SET status = 'cancelled', "dueAt" = NULL, "lastError" = ${DISCARDED}, "settledAt" = ${now()}
        WHERE status = 'sealed' OR (status = 'queued' AND NOT (urgent AND "createdAt" >= ${pausedAt}) AND ("plannedAt" > ${now()}) IS NOT TRUE)`;
      return { discarded, projects };
    },
    { timeout: HOUR },
  );
}
