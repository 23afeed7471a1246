import { lazily, type JobStep } from "@/lib/jobs/job";
import { DAY, fromNow, HOUR, MINUTE, msSince } from "@/lib/platform/clock";
import { db, type Enrichment } from "@/lib/platform/db";
import { findEvidence, ownEvidence, type LookResult } from "./find-evidence";
import { recordProgress } from "./record-progress";
import { endHold } from "./seek-evidence";
import { requestSummary } from "./summarise";

/** Between one look and the next. */
const WAITS = [1, 3, 6, 12, 24].map((hours) => hours * HOUR);
/** A look that met an outage is tried once more, this much later, before it counts. */
const AFTER_OUTAGE = 5 * MINUTE;
/** Rate limits postpone looks, but not beyond this. */
export const GIVE_UP_AFTER = 7 * DAY;

function record(enrichment: Enrichment, { place, notes, summary }: LookResult, isLast: boolean) {
  const { id, releaseId, notesUrl, compareUrl } = enrichment;
  return db().$transaction(async (tx) => {
    if (notes && enrichment.named) await tx.enrichment.update({ where: { id }, data: { notes } });
    else if (notes) await tx.release.update({ where: { id: releaseId }, data: { notes } });
    if (place && (!enrichment.tag || place.notesUrl !== notesUrl || place.compareUrl !== compareUrl))
      await recordProgress(tx, { id }, place);
    if (summary) await requestSummary(tx, enrichment, summary.key, summary.material);
    else if (isLast) await recordProgress(tx, { id }, { state: "abandoned" });
  });
}

/** One look for a release's evidence. Links are recorded as they appear; looking ends when there is enough to summarise. */
export const look: JobStep = async ({ key, cursor }) => {
  const { looks = 0, retried = false } = (cursor ?? {}) as { looks?: number; retried?: boolean };
  const enrichment = await db().enrichment.findUnique({
    where: { id: Number(key) },
    include: { release: { include: { project: true } } },
  });
  if (!enrichment) return null;
  const { id, release, repository, holdsUntil } = enrichment;
  const finish = (result: LookResult) => record(enrichment, result, true).then(() => null);

  try {
    if (enrichment.state !== "pending" || enrichment.summaryKey) return null;
    if (!release.project.repository && !enrichment.named)
      return await finish(ownEvidence(repository, release));
    if (release.withdrawn || msSince(enrichment.createdAt) > GIVE_UP_AFTER)
      return await finish({ kind: "found" });

    const wait = WAITS[looks];
    const found = await findEvidence(repository, release, !wait ? "last" : looks ? "later" : "first");
    if (found.kind === "postponed") return { dueAt: lazily(found.until) };
    if (found.kind === "unavailable" && found.health === "failing" && !retried)
      return { dueAt: lazily(fromNow(AFTER_OUTAGE)), cursor: { looks, retried: true } };

    const result: LookResult = found.kind === "found" ? found : { kind: "found" };
    if (result.summary || !wait) return await finish(result);
    await record(enrichment, result, false);
    return { dueAt: lazily(fromNow(wait)), cursor: { looks: looks + 1 } };
  } finally {
    if (holdsUntil) await endHold(id, release.projectId, holdsUntil);
  }
};
