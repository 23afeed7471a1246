import { z } from "zod";
import type { Actor } from "@/lib/accounts/actor";
import { validate } from "@/lib/errors/validate";
import { db, sql, type Dependency, type Finding } from "@/lib/platform/db";
import { pageOf, toPage } from "@/lib/platform/paging";
import { requireStack } from "../find-stack";
import { briefPath } from "../links";
import { packageOf } from "../dependencies/identity";
import { conditionOf, dependenciesQuery, orderOf } from "./dependency-query";
import { gravitySchema, STANDING, standingSchema, type Standing } from "./measures";
import { notCheckedSchema, whyNotChecked, type NotChecked } from "./not-checked";

const dependencyView = z.object({
  id: z.int(),
  source: z.string(),
  name: z.string(),
  version: z
    .string()
    .nullable()
    .describe("For a range, its lowest version. Null where the files do not say."),
  range: z.string().nullable(),
  floating: z.boolean().describe("An image's tag that names no version, and is watched by digest."),
  direct: z.boolean(),
  lookUp: z.enum(["waiting", "found", "missing", "refused", "failed", "private"]),
  latest: z.string().nullable(),
  standing: standingSchema,
  versionsBehind: z.int().nullable(),
  daysBehind: z.int().nullable().describe("From the release that is run to the latest."),
  withdrawn: z.boolean(),
  deprecated: z.boolean(),
  advisories: z.object({
    open: z.int(),
    dismissed: z.int(),
    gravest: gravitySchema.nullable().describe("Of the open ones."),
    notChecked: notCheckedSchema.nullable(),
  }),
  package: z.string().describe("As findings and briefs name it."),
  briefPath: z.string().nullable().describe("Its upgrade brief in the dashboard, where it is behind."),
});

export type DependencyView = z.output<typeof dependencyView>;

export const dependencyPage = pageOf(dependencyView).extend({
  matching: z.int().describe("How many fit the filters, on all pages."),
});

export type DependencyPage = z.output<typeof dependencyPage>;

type Advisory = Pick<Finding, "source" | "key" | "versions" | "severity" | "dismissedAt">;

function countAdvisories({ source, key, version }: Dependency, all: Advisory[]) {
  const own = all.filter(
    (each) => each.key === key && each.source === source && each.versions.includes(version),
  );
  const open = own.filter(({ dismissedAt }) => !dismissedAt);
  const gravest = gravitySchema.options.find((gravity) => open.some(({ severity }) => severity === gravity));
  return { open: open.length, dismissed: own.length - open.length, gravest: gravest ?? null };
}

export async function listDependencies(
  actor: Actor,
  workspaceId: number,
  stackId: number,
  input: unknown,
): Promise<DependencyPage> {
  const { stack } = await requireStack(actor, workspaceId, stackId);
  const query = validate(dependenciesQuery, input);
  const { limit, after } = query;
  const fitting = sql`FROM "Dependency" WHERE ${conditionOf(stackId, query)}`;
  // Only ids are sorted, which keeps the last page of a large stack in memory.
  const [rows, [counted]] = await Promise.all([
    db().$queryRaw<(Dependency & { standing: Standing; why: NotChecked | null })[]>`
      SELECT dependency.*, ${STANDING} AS standing, ${whyNotChecked(stack)} AS why
      FROM unnest(ARRAY(SELECT id ${fitting} ORDER BY ${orderOf(stackId, query)} OFFSET ${after} LIMIT ${limit + 1}))
        WITH ORDINALITY AS page(id, place)
      JOIN "Dependency" dependency USING (id) ORDER BY place`,
    db().$queryRaw<{ count: number }[]>`SELECT COUNT(*)::int ${fitting}`,
  ]);
  const { items, next } = toPage(rows, limit, () => after + limit);
  const advisories = await db().finding.findMany({
    where: { stackId, kind: "advisory", resolvedAt: null, key: { in: items.map(({ key }) => key) } },
    select: { source: true, key: true, versions: true, severity: true, dismissedAt: true },
  });

  const views = items.map((row) => {
    const { id, source, name, version, range, floating, direct, lookUp } = row;
    const { latest, standing, versionsBehind, daysBehind, withdrawn, deprecated } = row;
    return {
      id,
      source,
      name,
      version: version || null,
      range,
      floating,
      direct,
      lookUp,
      latest,
      standing,
      versionsBehind,
      daysBehind,
      withdrawn,
      deprecated,
      advisories: { ...countAdvisories(row, advisories), notChecked: row.why },
      package: packageOf(row),
      briefPath: versionsBehind ? briefPath({ workspaceId, stackId }, row, version) : null,
    };
  });
  return { items: views, next, matching: counted!.count };
}
