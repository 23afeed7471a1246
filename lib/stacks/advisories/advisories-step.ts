import { lazily, type JobStep } from "@/lib/jobs/job";
import { MOST_QUERIES, OsvFailure } from "@/lib/osv/client";
import { backoff, floorTo, fromNow, MINUTE, now, SECOND } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { log } from "@/lib/platform/log";
import { isStopping } from "@/lib/platform/shutdown";
import { withStack } from "../find-stack";
import { catchUp } from "../findings/catch-up";
import { askBatch } from "./ask-batch";
import type { Check } from "./check";
import { recordCheck } from "./record-check";
import { fetchWanted } from "./records";

const EVERY = 30 * MINUTE;
const FIRST_RETRY = 10 * SECOND;
/** How many checks wait for a record, before it is told by its id alone. */
const WAITS = 3;

type Cursor = {
  check?: Check;
  /** The checks in a row that have not been whole. */
  failures?: number;
  /** By id, how many of them could not read a record. */
  unread?: Record<string, number>;
};

const newCheck = (): Check => ({
  after: 0,
  batchSize: MOST_QUERIES,
  paging: {},
  hits: {},
  refused: [],
  wanted: {},
  unread: [],
});

function retry({ failures = 0, unread = {} }: Cursor, check: Check) {
  const counts = check.unread.map((id) => [id, (unread[id] ?? 0) + 1] as const);
  return {
    dueAt: lazily(fromNow(backoff(failures + 1, FIRST_RETRY, EVERY))),
    cursor: { failures: failures + 1, unread: counts.length ? Object.fromEntries(counts) : unread },
  };
}

/** False if the step's time ran out first. */
async function goOn(stackId: number, check: Check, { unread = {} }: Cursor) {
  const overdue = new Set(Object.keys(unread).filter((id) => unread[id]! >= WAITS));
  const until = fromNow(config().TICK_BUDGET / 10);
  const hasTime = () => now() < until && !isStopping();
  while (await askBatch(stackId, check)) if (!hasTime()) return false;
  while (await fetchWanted(check)) if (!hasTime()) return false;
  return recordCheck(stackId, check, overdue);
}

/** Checks a stack against OSV every half hour, for as long as it exists. A large one takes several steps. */
export const advisoriesStep: JobStep = async (job) => {
  const stack = { id: Number(job.key) };
  const cursor = (job.cursor ?? {}) as Cursor;
  const askedMeanwhile = await withStack(stack.id, async (tx, { advisoriesAsked }) => {
    // First, as it needs no answer from OSV.
    await catchUp(tx, stack.id);
    if (advisoriesAsked && !cursor.check)
      await tx.stack.update({ where: stack, data: { advisoriesAsked: false } });
    return advisoriesAsked && !!cursor.check;
  });
  if (askedMeanwhile === null) return null;
  const check = cursor.check ?? newCheck();
  try {
    if (!(await goOn(stack.id, check, cursor))) return { dueAt: now(), cursor: { ...cursor, check } };
  } catch (err) {
    if (!(err instanceof OsvFailure)) throw err;
    log().warn({ err, stackId: stack.id }, "A stack could not be checked for advisories");
    // An error that names no dependency as missed is about them all.
    const data = { advisoriesError: err.message, advisoriesMissed: [] };
    await db().stack.updateMany({ where: stack, data });
    return retry(cursor, check);
  }
  // Rounded down, or under QStash it would just miss a tick.
  const routine = { dueAt: lazily(floorTo(fromNow(EVERY), MINUTE)), cursor: {} };
  const next = check.unread.length ? retry(cursor, check) : routine;
  return askedMeanwhile ? { ...next, dueAt: now() } : next;
};
