import { isDeepStrictEqual } from "node:util";
import type { FindingDetail } from "@/lib/channels/content";
import { ago, DAY, now } from "@/lib/platform/clock";
import { db, sql, type Dependency, type Finding, type Transaction } from "@/lib/platform/db";
import { groupBy } from "@/lib/utils/group-by";
import { isPressing, tellFindings, type Telling } from "./tell-findings";
import { cancelWaiting, hurryWaiting, RESOLVED, restoreWaiting, setAside } from "./waiting";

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
const factsOf = ({
  versions,
  ranges,
  aliases,
  severity,
  detail,
}: Pick<Finding, "versions" | "ranges" | "aliases" | "severity" | "detail">) => ({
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

const idsOf = (findings: Finding[]) => findings.map(({ id }) => id);
const asFindings = (rows: object[]) =>
  sql`jsonb_populate_recordset(NULL::"Finding", ${JSON.stringify(rows)}::jsonb) given`;

async function insert(tx: Transaction, rows: Row[]) {
  if (rows.length === 0) return [];
  const columns = sql`"stackId", source, key, name, kind, subject, aliases, severity, versions, ranges, detail`;
  return tx.$queryRaw<Finding[]>`
    INSERT INTO "Finding" (${columns}, "createdAt") SELECT ${columns}, ${now()} FROM ${asFindings(rows)} RETURNING *`;
}

async function update(tx: Transaction, rows: object[]) {
  if (rows.length === 0) return;
  await tx.$executeRaw`
    UPDATE "Finding" finding SET versions = given.versions, ranges = given.ranges, aliases = given.aliases, severity = given.severity,
      detail = given.detail, "resolvedAt" = NULL
    FROM ${asFindings(rows)} WHERE finding.id = given.id`;
}

/** Whoever was told that it could wait, and now it is one of these, was told wrongly. */
const TOLD_AGAIN: Finding["severity"][] = ["critical", "malware"];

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
  await resolveFindings(tx, idsOf(unpaired.filter(({ resolvedAt }) => !resolvedAt)));

  const changed = pairs.flatMap(({ row, was }) =>
    was && (was.resolvedAt || !isDeepStrictEqual(factsOf(row), factsOf(was)))
      ? { ...was, ...factsOf(row), was }
      : [],
  );
  await update(
    tx,
    changed.map(({ id, ...row }) => ({ id, ...factsOf(row) })),
  );
  const open = changed.filter(({ dismissedAt }) => !dismissedAt);
  const back = open.filter(({ was }) => was.resolvedAt);
  const graver = open.filter(({ was, severity }) => !isPressing(was) && TOLD_AGAIN.includes(severity));
  await restoreWaiting(tx, idsOf(back));
  await hurryWaiting(tx, idsOf(open.filter(isPressing)));
  await setAside(tx, idsOf(graver), sql`status IN ('sent', 'delivered')`);

  const added = await insert(
    tx,
    pairs.flatMap(({ row, was }) => (was ? [] : row)),
  );
  return tellFindings(tx, [...added, ...new Set([...back, ...graver])], telling);
}

/** One that comes back after this long is news again. */
const REMEMBERED_FOR = 30 * DAY;

export const forgetResolved = () =>
  db().finding.deleteMany({ where: { resolvedAt: { lt: ago(REMEMBERED_FOR) } } });
