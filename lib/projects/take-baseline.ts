import type { Actor } from "@/lib/accounts/actor";
import { HOUR } from "@/lib/platform/clock";
import type { Project } from "@/lib/platform/db";
import { shareAnswer } from "@/lib/platform/share-answer";
import { allow } from "@/lib/platform/throttle";
import type { Rule } from "@/lib/rules/schema";
import { watchOf } from "@/lib/scanning/watch";
import { sourceOf } from "@/lib/sources";
import { isHeard, needsOf, startNow, type Start } from "./following";
import { readUnfollowed } from "./read-unfollowed";

// Unsubscribing and undoing it in a loop must not spend the quota.
const BASELINES = { count: 10, per: HOUR };

/**
 * Notes what exists as a project gets its first follower, so that a tag pushed a moment later is news.
 * Where upstream cannot be asked now, the first scan does it.
 */
export async function takeBaseline(actor: Actor, project: Project, rule: Rule): Promise<Start> {
  const start = startNow();
  if (isHeard(project)) return start;
  const needs = needsOf(rule);
  const taken = await shareAnswer(`baseline:${project.id}:${JSON.stringify(needs)}`, async () => {
    if (!(await allow(`baseline:${project.id}`, BASELINES))) return false;
    const watch = watchOf({ ...project, ...needs });
    // Releases have dates to tell old from new. Tags have only this look.
    const result = await readUnfollowed(actor, sourceOf(project), { ...watch, thorough: watch.wantsTags });
    return result.kind === "unchanged" || (result.kind === "stored" && result.project.id === project.id);
  });
  return { ...start, baselined: taken ? [project.id] : [] };
}
