import type { Pace } from "@/lib/calendar/pace-schema";
import { db, sql } from "@/lib/platform/db";
import { lockProjects } from "@/lib/projects/lock-project";
import { retime, unhushStacks } from "./retime";

/** Stores a pace and moves what is waiting to it. The caller has checked who asks. */
export function setPace(destinationId: number, pace: Pace) {
  return db().$transaction(async (tx) => {
    // So that no check is planning news by the old pace meanwhile.
    const followed = await tx.subscription.findMany({
      where: { destinationId, status: "active" },
      select: { projectId: true },
    });
    await lockProjects(
      tx,
      followed.map(({ projectId }) => projectId),
    );
    const json = sql`${JSON.stringify(pace)}::jsonb`;
    const changed =
      await tx.$executeRaw`UPDATE "Destination" SET pace = ${json} WHERE id = ${destinationId} AND pace <> ${json}`;
    if (!changed) return;
    await retime(tx, sql`destination.id = ${destinationId}`);
    await unhushStacks(tx, destinationId);
  });
}
