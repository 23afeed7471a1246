import { MOST_QUERIES, OsvFailure, queryBatch, type Query } from "@/lib/osv/client";
import { ECOSYSTEMS, isJudgedHere } from "@/lib/osv/ecosystems";
import { db, type Dependency, type Transaction } from "@/lib/platform/db";
import type { Check } from "./check";
import { checkableSql } from "./checkable";
import { changedAmong } from "./records";

/** More than this is OSV's trouble, and no dependency's. */
const MOST_REFUSED = 10;
const MOST_PAGES = 50;

type Asked = Pick<Dependency, "id" | "source" | "key" | "name" | "version">;

/**
 * Read afresh for each request, so that a name that has just become private is not sent.
 * OSV matches names exactly, so a registry's own spelling goes before the file's.
 */
export const nextToAsk = (
  tx: Transaction,
  stackId: number,
  { after, paging, batchSize }: Check,
) => tx.$queryRaw<Asked[]>`
  SELECT dependency.id, dependency.source, dependency.key, COALESCE(project.name, dependency.name) AS name, version
  FROM (
    SELECT * FROM "Dependency" dependency
    WHERE "stackId" = ${stackId} AND (id > ${after} OR id = ANY(${Object.keys(paging).map(Number)}::int[])) AND ${checkableSql}
    ORDER BY id LIMIT ${batchSize}
  ) dependency LEFT JOIN "Project" project ON project.id = "projectId" AND project.key = dependency.key
  ORDER BY dependency.id`;

const queryOf = ({ id, source, key, name, version }: Asked, { paging }: Check): Query => ({
  package: { ecosystem: ECOSYSTEMS[source]!, name: source === "pypi" ? key : name },
  version: isJudgedHere(source) ? undefined : source === "go" ? version.replace(/^v/, "") : version,
  page_token: paging[id]?.token,
});

function pass(check: Check, { id }: Asked) {
  check.after = Math.max(check.after, id);
  delete check.paging[id];
}

/** One bad query fails its whole batch, so batches are halved until it stands alone. */
function narrow(check: Check, asked: Asked[], error: unknown) {
  if (!(error instanceof OsvFailure) || error.status !== 400 || check.refused.length >= MOST_REFUSED)
    throw error;
  check.batchSize = asked.length > 1 ? Math.ceil(asked.length / 2) : MOST_QUERIES;
  if (asked.length > 1) return;
  check.refused.push(asked[0]!.id);
  pass(check, asked[0]!);
}

/** Makes one request, in which further pages ride with the next dependencies. False when none is left to make. */
export async function askBatch(stackId: number, check: Check) {
  const asked = await nextToAsk(db(), stackId, check);
  if (asked.length === 0) return false;
  const results = await queryBatch(asked.map((each) => queryOf(each, check))).catch((error: unknown) =>
    narrow(check, asked, error),
  );
  if (!results) return true;

  for (const [index, dependency] of asked.entries()) {
    const { id } = dependency;
    const { vulns, next_page_token: token } = results[index]!;
    const pages = (check.paging[id]?.pages ?? 0) + 1;
    if (token && pages >= MOST_PAGES) throw new OsvFailure("OSV's answer had no last page.");
    pass(check, dependency);
    if (token) check.paging[id] = { token, pages };
    if (vulns?.length) (check.hits[id] ??= []).push(...vulns.map((listed) => listed.id));
  }
  Object.assign(check.wanted, await changedAmong(results.flatMap(({ vulns }) => vulns ?? [])));
  return true;
}
