import { absorbDuplicate, freeName } from "@/lib/projects/identity";
import { lockProject } from "@/lib/projects/lock-project";
import { db, type Project, type Transaction } from "@/lib/platform/db";
import type { Claimed } from "@/lib/platform/leases";
import type { Reading, Snapshot, Watch } from "@/lib/sources/source";
import { nextCheckAt, type Intervals } from "./intervals";
import { recordFailure } from "./record-failure";
import { recordSnapshot } from "./record-snapshot";

export interface Check {
  project: Claimed<Project>;
  watch: Watch;
  reading: Exclude<Reading, { kind: "postponed" }>;
}

const emptySnapshot = (cursor: object): Snapshot => ({
  kind: "read",
  facts: null,
  releases: { entries: [], complete: false, removed: [] },
  tags: null,
  cursor,
});

/** Another row can turn out to be the same project. Its followers get this check's news, and then move over. */
async function recordWithDuplicate(tx: Transaction, project: Project, snapshot: Snapshot, thorough: boolean) {
  const { facts } = snapshot;
  const isNewId = facts && facts.upstreamId !== project.upstreamId;
  const duplicate = isNewId
    ? await lockProject(tx, { source: project.source, upstreamId: facts.upstreamId })
    : null;
  let owed = 0;
  if (facts && duplicate) {
    await freeName(tx, duplicate, facts.name);
    owed = (await recordSnapshot(tx, duplicate, snapshot, false)).owed;
    await tx.project.update({ where: { id: duplicate.id }, data: { upstreamId: null } });
  }
  if (facts) await freeName(tx, project, facts.name);
  const recorded = await recordSnapshot(tx, project, snapshot, thorough);
  if (duplicate) await absorbDuplicate(tx, project.id, duplicate.id);
  return { ...recorded, owed: recorded.owed + owed };
}

/** Each change loads the whole seen set, and a host that a user chose can add to it for ever. */
const MOST_RELEASES = 100_000;
const TOO_MANY = {
  kind: "unavailable",
  health: "failing",
  reason: `It has had more than ${MOST_RELEASES.toLocaleString("en")} releases.`,
} as const;

const isOverfull = async (tx: Transaction, { id, host }: Project) =>
  host !== "" && (await tx.release.count({ where: { projectId: id } })) > MOST_RELEASES;

/** Records one project's changes or failure, if the lease on it still holds. */
export function recordCheck(
  { project: claimed, watch, reading: given }: Check,
  intervals: Intervals,
  startedAt: Date,
) {
  return db().$transaction(async (tx) => {
    const project = await lockProject(tx, { id: claimed.id });
    if (project?.leaseToken !== claimed.leaseToken) return { events: 0, owed: 0 };
    const reading = (await isOverfull(tx, project)) ? TOO_MANY : given;
    if (reading.kind === "unavailable") {
      return {
        events: 0,
        owed: await recordFailure(tx, project, reading, nextCheckAt(project, intervals, startedAt)),
      };
    }
    // An unchanged project may still have its health to mend, or a missing release to withdraw.
    const snapshot =
      reading.kind === "read" ? reading : emptySnapshot(reading.cursor ?? (project.cursor as object));
    const { project: updated, ...counts } = await recordWithDuplicate(tx, project, snapshot, watch.thorough);
    await tx.$executeRaw`
      UPDATE "Project" SET "dueAt" = ${nextCheckAt(updated, intervals, startedAt)}, "leaseToken" = NULL
      WHERE id = ${project.id} AND "leaseToken" = ${claimed.leaseToken}::uuid`;
    return counts;
  });
}
