import { OsvFailure } from "@/lib/osv/client";
import { now } from "@/lib/platform/clock";
import type { Finding, Stack, Transaction } from "@/lib/platform/db";
import { groupBy } from "@/lib/utils/group-by";
import { withStack } from "../find-stack";
import { recordFindings, type Found } from "../findings/record-findings";
import { packageOf } from "../dependencies/identity";
import { nextToAsk } from "./ask-batch";
import type { Check } from "./check";
import { checkableSql } from "./checkable";
import { flawsOf, type Hit } from "./flaws";
import { loadRecords } from "./records";

const NAMED = 3;
/** Fewer new dependencies than this are an ordinary change, even to a small stack. */
const LEAST_IMPORT = 10;

function some(names: string[]) {
  const all = [...new Set(names)];
  const more = all.length > NAMED ? [`${all.length - NAMED} more`] : [];
  return new Intl.ListFormat("en-GB").format([...all.slice(0, NAMED), ...more]);
}

function troubleOf(refused: Hit[], unread: string[]) {
  const sentences = [
    refused.length && `OSV refused the query about ${some(refused.map(({ name }) => name))}.`,
    unread.length && `OSV's record could not be read for ${some(unread)}.`,
  ];
  return sentences.filter(Boolean).join(" ") || null;
}

/** Whichever of the dependencies that were asked about the stack still has. One that turns private gets a new id. */
async function loadHits(tx: Transaction, { hits, refused }: Check): Promise<Hit[]> {
  const rows = await tx.$queryRaw<Omit<Hit, "ids">[]>`
    SELECT id, "stackId", source, key, name, version, range FROM "Dependency"
    WHERE id = ANY(${[...Object.keys(hits).map(Number), ...refused]}::int[]) ORDER BY id`;
  return rows.map((row) => ({ ...row, ids: hits[row.id] ?? [] }));
}

/** Leaves out the findings on which the check has no word, so that they are not resolved. */
function judged(known: Finding[], found: Found[], missed: Hit[]) {
  const [missedOf, foundOf] = [groupBy(missed, packageOf), groupBy(found, packageOf)];
  return known.filter((finding) => {
    const isKnownAs = (id: string) => finding.aliases.includes(id);
    const isMissed = missedOf
      .get(packageOf(finding))
      ?.some(({ version }) => finding.versions.includes(version));
    const isFound = foundOf
      .get(packageOf(finding))
      ?.some(({ detail }) => detail.kind === "advisory" && [detail.id, ...detail.aliases].some(isKnownAs));
    return !isMissed || isFound;
  });
}

/** Whether this is the first check of most of the stack, as when a lockfile follows one small file. */
async function isImport(tx: Transaction, { id: stackId, advisoriesCheckedAt, advisoriesUpTo }: Stack) {
  if (!advisoriesCheckedAt) return true;
  const [row] = await tx.$queryRaw<{ added: number; kept: number }[]>`
    SELECT COUNT(*) FILTER (WHERE id > ${advisoriesUpTo})::int AS added, COUNT(*) FILTER (WHERE id <= ${advisoriesUpTo})::int AS kept
    FROM "Dependency" dependency WHERE "stackId" = ${stackId} AND ${checkableSql}`;
  return row!.added >= LEAST_IMPORT && row!.added > row!.kept;
}

/** Records a check that has all its answers. False if a sync has since added dependencies to ask about. */
export async function recordCheck(stackId: number, check: Check, overdue: Set<string>) {
  const records = await loadRecords([...new Set(Object.values(check.hits).flat())]);
  return withStack(stackId, async (tx, stack) => {
    if ((await nextToAsk(tx, stackId, check)).length) return false;
    const hits = await loadHits(tx, check);
    const found = [...groupBy(hits, packageOf).values()].flatMap((alike) => flawsOf(alike, records, overdue));

    const refused = hits.filter(({ id }) => check.refused.includes(id));
    const isUnread = (id: string) => !records.has(id) || check.unread.includes(id);
    const lacking = hits.filter(({ ids }) => ids.some(isUnread));
    const unread = lacking.flatMap(({ ids }) => ids.filter(isUnread)).sort();
    const advisoriesError = troubleOf(refused, unread);
    // The summary of an import is not spent on nothing.
    if (!stack.advisoriesCheckedAt && !found.length && unread.some((id) => !overdue.has(id)))
      throw new OsvFailure(advisoriesError!);

    const missed = [...refused, ...lacking];
    const known = await tx.finding.findMany({ where: { stackId, kind: "advisory" }, orderBy: { id: "asc" } });
    await recordFindings(
      tx,
      judged(known, found, missed),
      found,
      (await isImport(tx, stack)) ? "summary" : "news",
    );
    const data = {
      advisoriesUpTo: check.after,
      advisoriesMissed: missed.map(({ id }) => id),
      advisoriesError,
    };
    await tx.stack.update({ where: { id: stackId }, data: { ...data, advisoriesCheckedAt: now() } });
    return true;
  });
}
