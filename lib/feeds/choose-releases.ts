// Which releases a feed has, and the time of each.
import { coolingEnd } from "@/lib/pace/plan";
import { now } from "@/lib/platform/clock";
import { db, sql, type Project, type Sql } from "@/lib/platform/db";
import { heldBy, type RuledRelease } from "@/lib/rules/held-by";
import type { Rule } from "@/lib/rules/schema";
import { ruledProject } from "@/lib/sources";

export interface Candidate extends RuledRelease, Pick<Project, "source" | "name" | "hasReleases"> {
  id: number;
  projectId: number;
  missingSince: Date | null;
  /** When it was last news: published, promoted or rebuilt. For an undated one, when it was first seen. */
  time: Date;
  dated: boolean;
}

/** `at` is when it entered the feed, or last changed there. Its rule may name a `repository` for its notes. */
export type Chosen = Candidate & { at: Date; repository?: string };

/** The releases `r` that meet a condition, without their notes. */
export const loadCandidates = (which: Sql) => db().$queryRaw<Candidate[]>`
  SELECT r.id, r."projectId", r.tag, r.bare, r.stream, r.prerelease, r.rolling, r.backport, r.bump::text, r."distTags",
    r.withdrawn, r."missingSince", p.source, p.name, p."hasReleases", r."publishedAt" IS NOT NULL AS dated,
    GREATEST(COALESCE(r."publishedAt", r."seenAt", 'epoch'), (SELECT MAX(at) FROM "Event" WHERE "releaseId" = r.id)) AS time
  FROM "Release" r JOIN "Project" p ON p.id = r."projectId"
  WHERE ${which} AND NOT r.withdrawn AND p.health NOT IN ('gone', 'blocked')`;

export const withIds = (ids: number[]) => sql`r.id = ANY(${ids}::int[])`;

export const rulesPassing = (release: Candidate, rules: Rule[]) =>
  rules.filter((rule) => !heldBy(rule, ruledProject(release), release));

/** The release with the time at which it first stood for one of the rules that it passes, if it has by now. */
export function choose(release: Candidate, passed: Rule[]): Chosen[] {
  const passes = passed.flatMap((rule) => {
    const stood = coolingEnd(release.time, rule.coolingDays);
    const isHeld = stood && (stood > now() || release.missingSince);
    return isHeld ? [] : { ...release, at: stood ?? release.time, repository: rule.repository };
  });
  return passes.sort(newestFirst).slice(-1);
}

export const newestFirst = (a: Chosen, b: Chosen) => Number(b.at) - Number(a.at);
