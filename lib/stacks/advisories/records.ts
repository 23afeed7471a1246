// OSV's records, which all stacks share.
import { fetchRecord, OsvFailure } from "@/lib/osv/client";
import type { OsvRecord } from "@/lib/osv/record";
import { ago, DAY, now, SECOND } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { skipLocked } from "@/lib/platform/leases";
import type { Check } from "./check";

const AT_ONCE = 8;
/** More than this is an outage. What was fetched is kept, so the next try goes further. */
const MOST_UNREAD = 25;
const KEPT_UNUSED_FOR = 7 * DAY;

/** Those that are new to us or have changed, as `modified` by id. All are marked as in use. */
export async function changedAmong(listed: { id: string; modified: string }[]) {
  if (listed.length === 0) return {};
  const ids = listed.map(({ id }) => id);
  const stored = await db().$queryRaw<typeof listed>`
    WITH used AS (
      UPDATE "Advisory" SET "usedAt" = ${now()} WHERE id IN (
        SELECT id FROM "Advisory" WHERE id = ANY(${ids}::text[]) AND "usedAt" < ${ago(DAY)} ${skipLocked("Advisory")})
    )
    SELECT id, modified FROM "Advisory" WHERE id = ANY(${ids}::text[])`;
  const had = new Map(stored.map(({ id, modified }) => [id, modified]));
  const changed = listed.filter(({ id, modified }) => had.get(id) !== modified);
  return Object.fromEntries(changed.map(({ id, modified }) => [id, modified]));
}

async function fetchRow(id: string, listedAs: string) {
  const { modified: own, record } = await fetchRecord(id);
  // The two differ in precision. A copy that is really behind the list is fetched again by the next check.
  const isBehind = Date.parse(own) < Date.parse(listedAs) - SECOND;
  return { id, modified: isBehind ? "" : listedAs, record };
}

const store = (rows: object[]) => db().$executeRaw`
  INSERT INTO "Advisory" (id, modified, record, "usedAt")
  SELECT id, modified, record, ${now()} FROM jsonb_populate_recordset(NULL::"Advisory", ${JSON.stringify(rows)}::jsonb) ORDER BY id
  ON CONFLICT (id) DO UPDATE SET modified = excluded.modified, record = excluded.record, "usedAt" = excluded."usedAt"`;

/** Fetches the next few records that a check wants. False when none is left. */
export async function fetchWanted(check: Check) {
  const next = Object.entries(check.wanted).slice(0, AT_ONCE);
  const outcomes = await Promise.allSettled(next.map(([id, modified]) => fetchRow(id, modified)));
  const rows = outcomes.flatMap((outcome) => (outcome.status === "fulfilled" ? outcome.value : []));
  if (rows.length) await store(rows);
  for (const [index, outcome] of outcomes.entries()) {
    const [id] = next[index]!;
    delete check.wanted[id];
    if (outcome.status === "fulfilled") continue;
    if (!(outcome.reason instanceof OsvFailure) || check.unread.push(id) > MOST_UNREAD) throw outcome.reason;
  }
  return next.length > 0;
}

export async function loadRecords(ids: string[]) {
  const rows = await db().$queryRaw<{ id: string; record: string }[]>`
    SELECT id, record::text FROM "Advisory" WHERE id = ANY(${ids}::text[])`;
  return new Map(rows.map(({ id, record }) => [id, JSON.parse(record) as OsvRecord]));
}

export const forgetUnusedAdvisories = () =>
  db().advisory.deleteMany({ where: { usedAt: { lt: ago(KEPT_UNUSED_FOR) } } });
