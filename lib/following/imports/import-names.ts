import { now } from "@/lib/platform/clock";
import { db, type Destination, type Import, type Job } from "@/lib/platform/db";
import { addSubscriptions } from "../add-subscriptions";
import { FULL } from "../limits";
import { doneOf, failuresOf, requestOf } from "./import-state";
import type { Read } from "./read-names";
import { setAsListed } from "./set-as-listed";

export const UNSUBSCRIBED = "This destination unsubscribed from it. Follow it on its own to undo that.";

/** Follows what was read and counts it in one transaction, if the lease on the job still holds. */
export function followNext(row: Import, job: Job, destination: Destination, { results, start, rule }: Read) {
  return db().$transaction(async (tx) => {
    const held = await tx.$executeRaw`
      SELECT FROM "Job" WHERE id = ${job.id} AND "leaseToken" = ${job.leaseToken}::uuid FOR NO KEY UPDATE`;
    if (!held) return;

    const found = results.filter((result) => "projectId" in result);
    const projectIds = found.map(({ projectId }) => projectId);
    const outcomes = await addSubscriptions(tx, { destination, projectIds, rule, start, byName: false });
    const replaces = requestOf(row).file === "yaml";
    const toSet = found.filter(({ projectId }) => replaces || outcomes.get(projectId) === "added");
    const changed = await setAsListed(tx, destination, toSet, start);

    const counts = {
      added: row.added,
      changed: row.changed,
      already: row.already,
      failures: [...failuresOf(row)],
    };
    for (const result of results) {
      if (!("projectId" in result)) {
        counts.failures.push({ name: result.name, reason: result.reason });
        continue;
      }
      const outcome = outcomes.get(result.projectId);
      if (outcome === "full" || outcome === "unsubscribed") {
        counts.failures.push({ name: result.name, reason: outcome === "full" ? FULL : UNSUBSCRIBED });
      } else {
        const differed = changed.delete(result.projectId);
        counts[outcome === "added" ? "added" : differed ? "changed" : "already"]++;
        // A former name and the present one are one project.
        outcomes.set(result.projectId, "already");
      }
    }
    const isFull = [...outcomes.values()].includes("full");
    const finished = isFull || doneOf(row) + results.length === row.total;
    const note = isFull ? FULL : row.waitsUntil ? null : row.note;
    await tx.import.updateMany({
      where: { id: row.id },
      data: { ...counts, note, waitsUntil: null, finishedAt: finished ? now() : null },
    });
  });
}
