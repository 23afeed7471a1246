import { db } from "@/lib/platform/db";
import { updateFollowing } from "./following";

/**
 * Stops or slows the checking of projects whose last listener went in a cascade, as a round-up does with its topic.
 * Those in the background have none to lose. OFFSET keeps each test to one look in an index.
 */
export async function releaseUnwatched() {
  const unwatched = await db().$queryRaw<{ id: number }[]>`
    SELECT id FROM "Project" project WHERE "followedSince" IS NOT NULL AND NOT background AND NOT (
      EXISTS (SELECT FROM "Subscription" WHERE "projectId" = project.id AND status = 'active' OFFSET 0)
      OR EXISTS (SELECT FROM "Dependency" WHERE "projectId" = project.id AND heard OFFSET 0)
      OR EXISTS (SELECT FROM "RoundUpProject" WHERE "projectId" = project.id OFFSET 0))`;
  const ids = unwatched.map(({ id }) => id);
  if (ids.length) await db().$transaction((tx) => updateFollowing(tx, ids));
}
