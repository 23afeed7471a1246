// Works out where dependencies stand against their projects' histories. The caller has locked those projects.
import { DAY } from "@/lib/platform/clock";
import {
  sql,
  type Dependency,
  type Finding,
  type Project,
  type Sql,
  type Transaction,
} from "@/lib/platform/db";
import { groupBy } from "@/lib/utils/group-by";
import { measureFrom, offeredAmong, type Past } from "./distance";
import { findingsOf } from "../findings/of-releases";
import { recordFindings, type Found } from "../findings/record-findings";
import type { Telling } from "../findings/tell-findings";

type Assessed = Pick<
  Dependency,
  "id" | "stackId" | "source" | "key" | "name" | "version" | "range" | "floating" | "since"
> & {
  projectId: number;
  latestTag: string | null;
};

/** Bare tags count only where there is nothing else. */
export const loadHistories = (tx: Transaction, projectIds: number[]) => tx.$queryRaw<
  (Past & { id: number; projectId: number })[]
>`
  SELECT release.id, "projectId", tag, stream, rolling, prerelease, withdrawn, deprecated, "publishedAt", licence, "installScript", provenance
  FROM "Release" release JOIN "Project" project ON project.id = "projectId"
  WHERE "projectId" = ANY(${projectIds}::int[]) AND project.id = ANY(${projectIds}::int[]) AND NOT (bare AND "hasReleases")`;

function standingOf(dependency: Assessed, history: Past[]) {
  const { version, floating, latestTag } = dependency;
  if (!version || floating) return { newer: [], standing: { latest: latestTag } };
  const from = measureFrom(dependency, version);
  const own = from.ownIn(history);
  const newer = from.newerIn(history);
  const { offered, top } = offeredAmong(own, newer, latestTag);
  const gap = own?.publishedAt && top?.publishedAt && Number(top.publishedAt) - Number(own.publishedAt);
  const standing = {
    latest: top?.tag ?? (own && !own.withdrawn && !own.prerelease ? own.tag : latestTag),
    bump: top ? from.bumpTo(top.tag) : null,
    versionsBehind: top ? offered.indexOf(top) + 1 : 0,
    daysBehind: top ? (typeof gap === "number" ? Math.max(0, Math.round(gap / DAY)) : null) : 0,
    withdrawn: own?.withdrawn,
    deprecated: !!own?.deprecated,
  };
  return { own, newer, standing };
}

/** `which` picks every version that a stack has of a package, or none. Returns how many deliveries that made. */
export async function assess(tx: Transaction, which: Sql, telling: Telling) {
  const dependencies = await tx.$queryRaw<Assessed[]>`
    SELECT dependency.id, "stackId", dependency.source, dependency.key, dependency.name, version, range, floating, since, "projectId", "latestTag"
    FROM "Dependency" dependency, LATERAL (SELECT "latestTag", "checkedAt" FROM "Project" WHERE id = dependency."projectId" OFFSET 0) project
    WHERE ${which} AND project."checkedAt" IS NOT NULL`;
  if (dependencies.length === 0) return 0;
  const projectIds = [...new Set(dependencies.map(({ projectId }) => projectId))];
  const histories = groupBy(await loadHistories(tx, projectIds), ({ projectId }) => projectId);

  const standings = [];
  const found = new Map<string, Found>();
  for (const alike of groupBy(dependencies, ({ projectId, version }) => `${projectId} ${version}`).values()) {
    const { own, newer, standing } = standingOf(alike[0]!, histories.get(alike[0]!.projectId) ?? []);
    for (const { id, stackId, source, key, name, version, range, since } of alike) {
      standings.push({ id, ...standing });
      for (const { subject, detail } of findingsOf(version, own, newer, since)) {
        const place = `${stackId} ${source} ${key} ${detail.kind} ${subject}`;
        const runs = [...(found.get(place)?.runs ?? []), { version, range }];
        found.set(place, { stackId, source, key, name, subject, runs, detail });
      }
    }
  }
  await tx.$executeRaw`
    UPDATE "Dependency" dependency SET latest = given.latest, bump = given.bump, "versionsBehind" = given."versionsBehind",
      "daysBehind" = given."daysBehind", withdrawn = given.withdrawn IS TRUE, deprecated = given.deprecated IS TRUE
    FROM jsonb_populate_recordset(NULL::"Dependency", ${JSON.stringify(standings)}::jsonb) given
    WHERE dependency.id = given.id AND dependency.id = ANY(${dependencies.map(({ id }) => id)}::int[])`;

  const known = await tx.$queryRaw<Finding[]>`
    SELECT finding.* FROM (SELECT DISTINCT "stackId", source, key FROM "Dependency" WHERE id = ANY(${dependencies.map(({ id }) => id)}::int[])) package
    JOIN "Finding" finding USING ("stackId", source, key) WHERE kind <> 'advisory'`;
  return recordFindings(tx, known, [...found.values()], telling);
}

/** After a check that changed a project, given as it was before. What its baseline finds is no news. */
export const assessChange = (tx: Transaction, { id, baselined }: Project) =>
  assess(tx, sql`"projectId" = ${id}`, baselined ? "news" : "silent");
