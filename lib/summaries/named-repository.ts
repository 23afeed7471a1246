// A follower may say where a package's notes are. What is found there is for those who named it, and nobody else.
import { now } from "@/lib/platform/clock";
import type { Enrichment, Project, Release, Transaction } from "@/lib/platform/db";
import type { Rule } from "@/lib/rules/schema";
import { sourceOf } from "@/lib/sources";

/** The rule's repository, where it is not the one that everyone gets. */
export const namedIn = ({ repository }: Rule, project: Project) =>
  repository && repository !== project.repository && sourceOf(project).ruleOptions.includes("repository")
    ? repository
    : null;

/** For a release's `enrichments`: the shared ones, and those of some named repositories. */
export const enrichmentsFor = (...repositories: string[]) => ({
  where: { OR: [{ named: false }, { repository: { in: repositories } }] },
});

/** With the notes of the repository that its follower named, if they were sought. Otherwise as everyone sees it. */
export function asSeenWith<Loaded extends Release & { enrichments: Enrichment[] }>(
  release: Loaded,
  repository?: string | null,
): Loaded {
  const own = release.enrichments.find((each) => each.named && each.repository === repository);
  if (own) return { ...release, notes: own.notes, enrichments: [own] };
  return { ...release, enrichments: release.enrichments.filter(({ named }) => !named) };
}

/** As `seekEvidence`, for each repository that the project's followers name. Returns whether any news is to wait. */
export async function seekNamedEvidence(
  tx: Transaction,
  project: Project,
  eventIds: number[],
  told: { id: number; repository: string }[],
  until: Date,
) {
  if (!sourceOf(project).ruleOptions.includes("repository")) return false;
  const started = await tx.$queryRaw<{ told: boolean }[]>`
    WITH started AS (
      INSERT INTO "Enrichment" ("releaseId", repository, named, told, "holdsUntil", "createdAt")
      SELECT release.id, named.repository, true, told, CASE WHEN told THEN ${until}::timestamp END, ${now()}
      FROM "Event" event JOIN "Release" release ON release.id = event."releaseId", (
        SELECT DISTINCT rule->>'repository' AS repository FROM "Subscription"
        WHERE "projectId" = ${project.id} AND status = 'active' AND rule->>'repository' <> ${project.repository ?? ""}
      ) named, LATERAL (
        SELECT ${JSON.stringify(told)}::jsonb @> jsonb_build_array(jsonb_build_object('id', event.id, 'repository', named.repository)) AS told
      ) audience
      WHERE event.id = ANY(${eventIds}::int[]) AND event.kind <> 'rebuilt' AND (told OR NOT release.prerelease)
      ON CONFLICT DO NOTHING RETURNING id, told
    ), queued AS (
      INSERT INTO "Job" (kind, key, "dueAt") SELECT 'evidence', id::text, ${now()} FROM started
    )
    SELECT told FROM started`;
  return started.some((each) => each.told);
}
