import { readNext, stepOf, type Read } from "@/lib/following/imports/read-names";
import { lazily, type JobStep } from "@/lib/jobs/job";
import { backoff, fromNow, HOUR, MINUTE, msUntil, now, SECOND, sleep } from "@/lib/platform/clock";
import { db, sql, type Dependency } from "@/lib/platform/db";
import { updateFollowing } from "@/lib/projects/following";
import { lockProjects } from "@/lib/projects/lock-project";
import { assess } from "./assess";
import { withStack } from "../find-stack";
import { oweMissed } from "../news/owe-missed";

const AHEAD = 250;
/** After an outage of about half a minute, what is asked of that source is marked as failed, and asked again later. */
const RETRIES = 4;
const RETRY_FAILED_AFTER = HOUR;

type Cursor = {
  /** By source, until when a rate limit or an outage holds it up. The other sources go on meanwhile. */
  postponed?: Record<string, number>;
  /** By source, its steps in a row that got no answer. */
  outages?: Record<string, number>;
  /** Only failed look-ups are left, and this step is their next try. */
  retrying?: boolean;
};

type Waiting = Pick<Dependency, "source" | "key" | "name"> & { tags: string[] };

/** Direct dependencies first. */
const nextWaiting = (stackId: number, butSources: string[]) => db().$queryRaw<Waiting[]>`
  SELECT source, key, MIN(name) AS name, COALESCE(array_agg(version) FILTER (WHERE floating), '{}') AS tags FROM (
    SELECT * FROM "Dependency" WHERE "stackId" = ${stackId} AND "lookUp" = 'waiting' AND source <> ALL(${butSources}::text[])
    ORDER BY direct DESC, source, key LIMIT ${AHEAD}
  ) next GROUP BY source, key ORDER BY bool_or(direct) DESC, source, key`;

function record(stackId: number, packages: Waiting[], { results, start }: Read) {
  const outcomes = results.map((result, index) => ({
    source: packages[index]!.source,
    key: packages[index]!.key,
    ...("projectId" in result
      ? { lookUp: "found", projectId: result.projectId }
      : { lookUp: result.why, projectId: null }),
  }));
  return withStack(stackId, async (tx) => {
    const given = sql`jsonb_to_recordset(${JSON.stringify(outcomes)}::jsonb) AS given(source text, key text, "lookUp" "LookUp", "projectId" int)`;
    const rows = await tx.$queryRaw<{ id: number; projectId: number | null }[]>`
      SELECT id, dependency."projectId" FROM ${given}, LATERAL (
        SELECT * FROM "Dependency" WHERE ("stackId", source, key) = (${stackId}, given.source, given.key) AND "lookUp" <> 'private' OFFSET 0
      ) dependency`;
    const which = sql`dependency.id = ANY(${rows.map(({ id }) => id)}::int[])`;
    const projectIds = [...outcomes, ...rows].map(({ projectId }) => projectId);
    await lockProjects(tx, projectIds);
    // One that is followed already stays so, whatever this look-up met.
    await tx.$executeRaw`
      UPDATE "Dependency" dependency SET "projectId" = COALESCE(given."projectId", dependency."projectId"),
        "lookUp" = CASE WHEN dependency."projectId" IS NULL THEN given."lookUp" ELSE 'found' END
      FROM ${given} WHERE ${which} AND (dependency.source, dependency.key) = (given.source, given.key)`;
    await updateFollowing(tx, projectIds, start);
    await assess(tx, which, "silent");
    await oweMissed(
      tx,
      stackId,
      rows.flatMap(({ id, projectId }) => (projectId ? [] : id)),
    );
  });
}

/** What a registry failed to answer is asked for again later, for as long as the stack has it. */
async function whenNoneWaits(stackId: number, { retrying, ...cursor }: Cursor) {
  const waits = Object.values(cursor.postponed ?? {});
  if (waits.length) return { dueAt: new Date(Math.min(...waits)), cursor };
  const where = { stackId, lookUp: "failed" as const };
  if (!retrying) {
    const failed = await db().dependency.findFirst({ where });
    return failed && { dueAt: lazily(fromNow(RETRY_FAILED_AFTER)), cursor: { retrying: true } };
  }
  await withStack(stackId, (tx) => tx.dependency.updateMany({ where, data: { lookUp: "waiting" } }));
  return { dueAt: now(), cursor: {} };
}

/** Finds the projects of a stack's next few dependencies. It spends only the visitors' half of each quota. */
export const lookUpStep: JobStep = async (job) => {
  const stackId = Number(job.key);
  const cursor = job.cursor as Cursor;
  const postponed = Object.fromEntries(
    Object.entries(cursor.postponed ?? {}).filter(([, until]) => until > Date.now()),
  );
  const waiting = await nextWaiting(stackId, Object.keys(postponed));
  if (waiting.length === 0) return whenNoneWaits(stackId, { ...cursor, postponed });

  const named = ({ source, name, tags }: Waiting) => ({
    source,
    name,
    rule: tags.length ? { imageTags: tags } : {},
  });
  const step = stepOf(named(waiting[0]!));
  const packages = waiting.filter((each) => stepOf(named(each)) === step);
  const read = await readNext(packages.map(named), {});
  const { source } = packages[0]!;
  const outages = { ...cursor.outages, [source]: read.outage ? (cursor.outages?.[source] ?? 0) + 1 : 0 };
  const until = read.outage ? fromNow(backoff(outages[source]!, 2 * SECOND, MINUTE)) : read.postponedUntil;
  if (until) postponed[source] = Number(until);
  if (!read.outage || outages[source]! > RETRIES) await record(stackId, packages, read);
  await sleep(msUntil(read.restUntil));
  return { dueAt: now(), cursor: { postponed, outages } };
};
