import { isDeepStrictEqual } from "node:util";
import type { FindingDetail } from "@/lib/channels/content";
import { ago, DAY, now } from "@/lib/platform/clock";
import { db, type Dependency, type Finding, type Transaction } from "@/lib/platform/db";
import { groupBy } from "@/lib/versions";
import { isPressing, tellFindings, type Telling } from "./tell-findings";
import { cancelWaiting, hurryWaiting, RESOLVED, restoreWaiting } from "./waiting";

/** Something that holds now of one package of a stack. */
export interface Found extends Pick<Finding, "stackId" | "source" | "key" | "name" | "subject"> {
  /** The dependencies that it concerns. */
  runs: Pick<Dependency, "version" | "range">[];
  detail: FindingDetail;
}

type Row = ReturnType<typeof rowOf>;

function rowOf({ detail, runs, ...found }: Found) {
  const sorted = runs.toSorted((a, b) => (a.version < b.version ? -1 : 1));
  const [versions, ranges] = [sorted.map(({ version }) => version), sorted.map(({ range }) => range ?? "")];
  const advisory = detail.kind === "advisory" ? detail : null;
  const aliases = advisory ? [...new Set([advisory.id, ...advisory.aliases])].sort() : [];
  return {
    ...found,
    kind: detail.kind,
    versions,
    ranges,
    aliases,
    severity: advisory?.severity ?? null,
    detail,
  };
}

const placeOf = ({ stackId, source, key, kind }: Row | Finding) => `${stackId} ${source} ${key} ${kind}`;
const factsOf = ({ versions, ranges, aliases, severity, detail }: Row | Finding) => ({
  versions,
  ranges,
  aliases,
  severity,
  detail,
});

/** Pairs each with the finding that it already is: by its subject first, and then by any alias. */
function pairUp(rows: Row[], known: Finding[]) {
  const unpaired = new Set(known);
  const byPlace = groupBy(known, placeOf);
  const take = (row: Row, fits: (finding: Finding) => boolean) =>
    byPlace.get(placeOf(row))?.find((finding) => fits(finding) && unpaired.delete(finding));
  const pairs = rows.map((row) => ({ row, was: take(row, ({ subject }) => subject === row.subject) }));
  for (const pair of pairs)
    pair.was ??= take(pair.row, ({ aliases }) => aliases.some((id) => pair.row.aliases.includes(id)));
  return { pairs, unpaired: [...unpaired] };
}

export async function resolveFindings(tx: Transaction, ids: number[]) {
  if (ids.length === 0) return;
  await tx.$executeRaw`UPDATE "Finding" SET "resolvedAt" = ${now()} WHERE id = ANY(${ids}::int[])`;
  await cancelWaiting(tx, ids, RESOLVED);
}

/**
 * Brings the `known` findings, resolved ones included, to what is `found` now, and owes what is new.
 * Whichever of them is not found is resolved. Returns how many deliveries that made.
 */
export async function recordFindings(tx: Transaction, known: Finding[], found: Found[], telling: Telling) {
  const { pairs, unpaired } = pairUp(found.map(rowOf), known);
  await resolveFindings(
    tx,
    unpaired.filter(({ resolvedAt }) => !resolvedAt).map(({ id }) => id),
  );

  const changed = pairs.flatMap(({ row, was }) =>
    was && (was.resolvedAt || !isDeepStrictEqual(factsOf(row), factsOf(was)))
      ? { ...was, ...factsOf(row) }
      : [],
  );
  if (changed.length) {
    await tx.$executeRaw`
      UPDATE "Finding" finding SET versions = given.versions, ranges = given.ranges, aliases = given.aliases, severity = given.severity,
        detail = given.detail, "resolvedAt" = NULL
      FROM jsonb_populate_recordset(NULL::"Finding", ${JSON.stringify(changed)}::jsonb) given WHERE finding.id = given.id`;
  }
  const open = changed.filter(({ dismissedAt }) => !dismissedAt);
  await restoreWaiting(
    tx,
    open.filter(({ resolvedAt }) => resolvedAt).map(({ id }) => id),
  );
  await hurryWaiting(
    tx,
    open.filter(isPressing).map(({ id }) => id),
  );

  const data = pairs.flatMap(({ row, was }) => (was ? [] : { ...row, createdAt: now() }));
  const added = data.length ? await tx.finding.createManyAndReturn({ data }) : [];
  return tellFindings(tx, added, telling);
}

/** One that comes back after this long is news again. */
const REMEMBERED_FOR = 30 * DAY;

export const forgetResolved = () =>
  db().finding.deleteMany({ where: { resolvedAt: { lt: ago(REMEMBERED_FOR) } } });
