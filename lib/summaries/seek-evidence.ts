import { channels } from "@/lib/channels";
import { fromNow, now, SECOND } from "@/lib/platform/clock";
import { db, type Project, type Transaction } from "@/lib/platform/db";
import type { Rule } from "@/lib/rules/schema";
import { namedIn, seekNamedEvidence } from "./named-repository";

/** The longest that a message which cannot be edited waits for the first look. */
const HOLD = 20 * SECOND;

const finalChannels = () => channels.filter(({ amender }) => !amender).map(({ id }) => id);

/**
 * Starts the enrichment of one check's releases, in the transaction that records their events. A repository's own
 * release needs it only if someone is told; a package's gets its notes for the inbox too, unless it is a prerelease.
 * Returns a function that says until when the check's news is to wait for one audience.
 */
export async function seekEvidence(
  tx: Transaction,
  project: Project,
  events: { id: number }[],
  told: { id: number; rule: Rule }[],
) {
  const shared = told.filter(({ rule }) => !namedIn(rule, project));
  const [eventIds = [], toldIds] = [events, shared].map((list) => [...new Set(list.map(({ id }) => id))]);
  const until = fromNow(HOLD);
  const started = await tx.$queryRaw<{ holds: boolean }[]>`
    WITH started AS (
      INSERT INTO "Enrichment" ("releaseId", repository, told, "holdsUntil", "createdAt")
      SELECT release.id, COALESCE(project.repository, project.source || ':' || project.key), told,
        CASE WHEN told AND project.repository IS NOT NULL THEN ${until}::timestamp END, ${now()}
      FROM "Event" event JOIN "Release" release ON release.id = event."releaseId"
      JOIN "Project" project ON project.id = event."projectId", LATERAL (SELECT event.id = ANY(${toldIds}::int[]) AS told) audience
      WHERE event.id = ANY(${eventIds}::int[]) AND event.kind <> 'rebuilt'
        AND CASE WHEN project.repository IS NULL THEN told AND release.notes <> '' ELSE told OR NOT release.prerelease END
      ON CONFLICT DO NOTHING RETURNING id, "holdsUntil"
    ), queued AS (
      INSERT INTO "Job" (kind, key, "dueAt") SELECT 'evidence', id::text, ${now()} FROM started
    )
    SELECT "holdsUntil" IS NOT NULL AS holds FROM started`;
  const holds = started.some((each) => each.holds);

  // A time of their own, so that nobody else waits for a repository that a follower named.
  const namedUntil = new Date(until.getTime() + 1);
  const named = told.flatMap(({ id, rule }) => (rule.repository ? { id, repository: rule.repository } : []));
  const holdsNamed = await seekNamedEvidence(tx, project, eventIds, named, namedUntil);
  return ({ channel, rule }: { channel: string; rule: Rule }) => {
    if (!finalChannels().includes(channel)) return null;
    if (namedIn(rule, project)) return holdsNamed ? namedUntil : null;
    return holds ? until : null;
  };
}

/**
 * Ends one release's hold. The news goes when the last of its check has ended, so that it stays one message.
 * Only what still has the hold's own due time is moved: any other was set for another reason.
 */
export async function endHold(enrichmentId: number, projectId: number, until: Date) {
  await db().enrichment.updateMany({ where: { id: enrichmentId }, data: { holdsUntil: null } });
  if (await db().enrichment.count({ where: { holdsUntil: until, release: { projectId } } })) return;
  await db().$executeRaw`
    UPDATE "Delivery" SET "dueAt" = GREATEST(${now()}, "plannedAt", (SELECT "heldUntil" FROM "Destination" WHERE id = "destinationId"))
    WHERE channel = ANY(${finalChannels()}) AND NOT urgent AND NOT yields AND "dueAt" = ${until} AND "dueAt" > ${now()}
      AND "eventId" = ANY(ARRAY(SELECT id FROM "Event" WHERE "projectId" = ${projectId}))`;
}
