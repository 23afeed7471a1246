import { floorTo, fromNow, now, SECOND } from "@/lib/platform/clock";
import type { Project, Transaction } from "@/lib/platform/db";
import type { Rule } from "@/lib/rules/schema";
import { BACKGROUND_WAIT } from "@/lib/scanning/intervals";
import { lockProjects, type ProjectIds } from "./lock-project";

/** What a rule needs a check to read beyond releases. */
export const needsOf = (rule: Rule) => ({
  wantsTags: !!(rule.tags || rule.rolling),
  wantsRebuilds: !!rule.rolling,
  watchedTags: rule.imageTags ?? [],
});

/** Whether someone hears of its releases, so that it is checked often. What is known of any other may be old. */
export const isHeard = ({ followedSince, background }: Project) => !!followedSince && !background;

/** How projects that get their first follower begin. */
export interface Start {
  /** From when the follower listens. */
  at: Date;
  /** The ids of those whose baseline was just taken. */
  baselined: number[];
  /** When those are next checked. Left out, and for the others, it is at once. */
  nextCheckAt?: Date;
}

export const startNow = (): Start => ({ at: floorTo(now(), SECOND), baselined: [] });

/** Starts, stops or adjusts the checking of projects after their followers changed. */
export async function updateFollowing(
  tx: Transaction,
  projectIds: number | null | ProjectIds,
  { at, baselined, nextCheckAt = now() } = startNow(),
) {
  const ids = [projectIds].flat();
  await lockProjects(tx, ids);
  await tx.$executeRaw`
    WITH project AS MATERIALIZED (
      SELECT id, "followedSince" IS NOT NULL AS was_followed, "wantsTags" AS had_tags, "wantsRebuilds" AS had_rebuilds,
        "watchedTags" AS had_watched, background AS was_background, ARRAY(
          SELECT jsonb_array_elements_text(rule -> 'imageTags') FROM "Subscription"
          WHERE "projectId" = "Project".id AND status = 'active' AND rule <> '{}'
          UNION SELECT version FROM "Dependency" WHERE "projectId" = "Project".id AND floating AND heard ORDER BY 1) AS watched,
        heard, heard OR EXISTS (SELECT FROM "Dependency" WHERE "projectId" = "Project".id OFFSET 0) AS followed, ruled.*
      FROM "Project", LATERAL (
        SELECT EXISTS (SELECT FROM "Subscription" WHERE "projectId" = "Project".id AND status = 'active' OFFSET 0)
          OR EXISTS (SELECT FROM "RoundUpProject" WHERE "projectId" = "Project".id OFFSET 0)
          OR EXISTS (SELECT FROM "Dependency" WHERE "projectId" = "Project".id AND heard OFFSET 0) AS heard OFFSET 0
      ) audience, LATERAL (
        SELECT COALESCE(bool_or(rule @> '{"tags": true}' OR rule @> '{"rolling": true}'), false) AS tags,
          COALESCE(bool_or(rule @> '{"rolling": true}'), false) AS rebuilds
        FROM "Subscription" WHERE "projectId" = "Project".id AND status = 'active' AND rule <> '{}'
      ) ruled WHERE id = ANY(${ids}::int[])
    ), forgotten AS (
      -- Revisions that nobody keeps current would later pass for rebuilds.
      UPDATE "Release" SET revision = NULL
      WHERE "projectId" = ANY(ARRAY(SELECT id FROM project WHERE NOT rebuilds AND (had_rebuilds OR NOT watched @> had_watched)))
        AND revision IS NOT NULL AND NOT EXISTS (SELECT FROM project WHERE id = "projectId" AND tag = ANY(watched))
    ), stopped AS (
      UPDATE "Project" SET "wantsTags" = false, "wantsRebuilds" = false, "watchedTags" = '{}', background = false,
        "followedSince" = NULL, baselined = false, "dueAt" = NULL, "leaseToken" = NULL
      FROM project WHERE "Project".id = project.id AND NOT followed
    ), started AS (
      UPDATE "Project" SET "wantsTags" = tags, "wantsRebuilds" = rebuilds, "watchedTags" = watched, background = NOT heard,
        "followedSince" = ${at}, baselined = project.id = ANY(${baselined}::int[]),
        "dueAt" = CASE WHEN project.id <> ALL(${baselined}::int[]) THEN ${now()}
          WHEN heard THEN ${nextCheckAt}::timestamp ELSE ${fromNow(BACKGROUND_WAIT)} END
      FROM project WHERE "Project".id = project.id AND followed AND NOT was_followed
    )
    -- A new need brings a thorough check forward, but no change of rule can disturb a check or force many.
    UPDATE "Project" SET "wantsTags" = tags, "wantsRebuilds" = rebuilds, "watchedTags" = watched, background = NOT heard,
      "thoroughCheckAt" = CASE WHEN needs_more THEN ${now()} ELSE "thoroughCheckAt" END,
      "dueAt" = CASE WHEN (needs_more OR (was_background AND heard)) AND "leaseToken" IS NULL
        THEN LEAST("dueAt", GREATEST(${now()}, "checkedAt" + interval '2 minutes')) ELSE "dueAt" END
    FROM project, LATERAL (SELECT tags > had_tags OR rebuilds > had_rebuilds OR NOT had_watched @> watched AS needs_more) change
    WHERE "Project".id = project.id AND followed AND was_followed
      AND (tags, rebuilds, watched, NOT heard) <> (had_tags, had_rebuilds, had_watched, was_background)`;
}
