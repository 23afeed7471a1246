// The filters and orders of a stack's table. Findings are looked up in a map or a hash, never joined: just after an
// import the planner takes a stack for a handful of rows, and would compare each dependency with each finding.
import { z } from "zod";
import { raw, sql, type Sql } from "@/lib/platform/db";
import { paging } from "@/lib/platform/paging";
import { searchText } from "@/lib/platform/search-text";
import { GRAVITY, gravitySchema, IS_OPEN, STANDING, standingSchema } from "./measures";

const sortSchema = z.enum([
  "name",
  "version",
  "latest",
  "versions",
  "days",
  "advisories",
  "status",
  "direct",
]);

export type DependencySort = z.output<typeof sortSchema>;

export const dependenciesQuery = z.object({
  q: searchText.unwrap().optional().describe("Part of a name."),
  source: z
    .string()
    .regex(/^[a-z]{1,20}$/, "Use a source's id, such as npm.")
    .optional(),
  direct: z.stringbool().optional(),
  standing: standingSchema.optional(),
  severity: gravitySchema.optional().describe("Only those with an open finding of this severity."),
  sort: sortSchema
    .optional()
    .describe("Default: the gravest advisories, then direct dependencies, then the furthest behind."),
  order: z.enum(["asc", "desc"]).default("asc").describe("What is not known comes last in both."),
  ...paging,
  after: z.coerce.number().int().min(0).max(1_000_000).default(0).describe(paging.after.description!),
});

type Query = z.output<typeof dependenciesQuery>;

const openFindings = (stackId: number) =>
  sql`"Finding", unnest(versions) AS run(version) WHERE "stackId" = ${stackId} AND ${IS_OPEN}`;

export function conditionOf(stackId: number, { q, source, direct, standing, severity }: Query) {
  return [
    q && sql`strpos(lower(name COLLATE "C"), ${q}) > 0`,
    source && sql`source = ${source}`,
    direct !== undefined && sql`direct = ${direct}`,
    standing && sql`${STANDING} = ${standing}`,
    severity &&
      sql`((source, key, version) IN (SELECT source, key, version FROM ${openFindings(stackId)} AND ${GRAVITY} = ${severity})) IS TRUE`,
  ].reduce<Sql>((all, each) => (each ? sql`${all} AND ${each}` : all), sql`"stackId" = ${stackId}`);
}

const IDENTITY = sql`key || ' ' || version || ' ' || source`;

/** The gravest open advisory counts first, and then how many there are. */
const advisoryWeight = (stackId: number) => sql`COALESCE(((
  SELECT jsonb_object_agg(identity, weight) FROM (
    SELECT ${IDENTITY} AS identity, array_position(enum_range(NULL::"Severity"), MAX(severity)) * 1000000 + COUNT(*) AS weight
    FROM ${openFindings(stackId)} AND kind = 'advisory' GROUP BY identity
  ) flawed) -> (${IDENTITY}))::int, 0)`;

/** By its first three numbers, so that 10.0.0 comes after 9.1.0. */
function byNumbers(column: string) {
  const parts = [1, 2, 3].map((part) => `lpad(split_part(ltrim(${column}, 'v'), '.', ${part}), 10)`);
  return raw(`CASE WHEN ${column} <> '' THEN ${parts.join(" || ")} END COLLATE "C"`);
}

const BY_NAME = sql`key COLLATE "C"`;

export function orderOf(stackId: number, { sort, order }: Query) {
  const keys: Record<DependencySort, Sql> = {
    name: BY_NAME,
    version: byNumbers("version"),
    latest: byNumbers("latest"),
    versions: sql`"versionsBehind"`,
    days: sql`"daysBehind"`,
    advisories: advisoryWeight(stackId),
    status: sql`2 * withdrawn::int + deprecated::int`,
    direct: sql`direct`,
  };
  const first = sort
    ? sql`${keys[sort]} ${raw(order)} NULLS LAST`
    : sql`${keys.advisories} DESC, direct DESC, bump NULLS LAST, "versionsBehind" DESC NULLS LAST`;
  return sql`${first}, ${BY_NAME}, id`;
}
