import pLimit from "p-limit";
import { fromNow, HOUR, msUntil, now, SECOND, sleep } from "@/lib/platform/clock";
import { sumCounts } from "@/lib/platform/counts";
import { db, type Project } from "@/lib/platform/db";
import { claim, holding } from "@/lib/platform/leases";
import { logAtMostEvery } from "@/lib/platform/log";
import { metrics } from "@/lib/platform/metrics";
import { shareRun, type Run } from "@/lib/platform/shared-run";
import { singleton } from "@/lib/platform/singleton";
import { sourceOf, sources } from "@/lib/sources";
import { HOST_BUDGET, type Source } from "@/lib/sources/source";
import { measureCapacity, onHost } from "./capacity";
import { createMeter } from "./meter";
import { scanBatch } from "./scan-batch";

const NONE = { checked: 0, failed: 0, events: 0, owed: 0 };

/** A run waits this long at a time for a budget to open. Anything later is the next tick's. */
const PATIENCE = 3 * SECOND;

/** Batches under way at once, of all the hosts that users chose. Each host has only its own few. */
const chosenHosts = () => singleton("scan-chosen-hosts", () => pLimit(64));

interface Queue {
  source: Source;
  host: string;
}

/** The hosts that have projects due, longest waiting first, but for those in a long pause. One query. */
async function dueQueues(dueBy: Date): Promise<Queue[]> {
  const rows = await db().$queryRaw<{ source: string; host: string }[]>`
    SELECT source, host FROM (
      SELECT source, host, MIN("dueAt") AS since FROM "Project"
      WHERE source = ANY(${sources.map(({ id }) => id)}::text[]) AND "dueAt" <= ${dueBy} GROUP BY source, host
    ) due WHERE NOT EXISTS (
      SELECT FROM "Provider" WHERE id = ${HOST_BUDGET}::text || source || ':' || host AND "pausedUntil" > ${fromNow(PATIENCE)})
    ORDER BY since`;
  return rows.map((row) => ({ source: sourceOf(row), host: row.host }));
}

/** Checks the projects that are due, until none is left, the deadline passes or the budget is spent. */
export async function scanDue(deadline: Date) {
  const runs = (await dueQueues(now())).map((queue) =>
    shareRun(`scan:${queue.source.id}:${queue.host}`, deadline, (run) => scanQueue(queue, run)),
  );
  await Promise.allSettled(runs);
  return sumCounts(NONE, (await Promise.all(runs)).flat());
}

const hasDue = async ({ source, host }: Queue, dueBy: Date) =>
  !!(await db().project.findFirst({
    where: { source: source.id, host, dueAt: { lte: dueBy } },
    select: { id: true },
  }));

/** Whether projects that were due by then are still waiting, and could be checked now. */
export async function hasScanBacklog(dueBy: Date) {
  for (const { source, host } of await dueQueues(dueBy)) {
    const meter = createMeter("scan");
    const closedUntil = await meter.closedUntil((await source.plan(meter, host)).budget);
    if (!closedUntil || msUntil(closedUntil) <= PATIENCE) return true;
  }
  return false;
}

async function scanQueue(queue: Queue, run: Run) {
  const { source, host } = queue;
  const dueBy = now();
  let capacity: ReturnType<typeof measureCapacity> | undefined;
  let drained = false;
  const counts: (typeof NONE)[] = [];

  /** Returns when to take the next turn, or null for never. */
  async function turn() {
    if (drained || !run.hasTime()) return null;
    const meter = createMeter("scan");
    const { budget, batchSize } = await source.plan(meter, host);
    const closedUntil = await meter.closedUntil(budget);
    if (closedUntil)
      return msUntil(closedUntil) <= PATIENCE && (await hasDue(queue, dueBy)) ? closedUntil : null;

    const { intervals } = await (capacity ??= measureCapacity(source, host).then((measured) =>
      warnIfOverloaded(source, measured),
    ));
    const projects = await claim<Project>("Project", {
      dueBy,
      limit: batchSize,
      where: onHost(source, host),
    });
    if (projects.length === 0) return null;
    // Most chosen hosts have a project or two, so a look for more would double their cost.
    drained = !!host && projects.length < batchSize;
    counts.push(
      await holding("Project", projects, () => scanBatch({ source, budget, meter, projects, intervals })),
    );
    return now();
  }

  async function lane() {
    for (let next; (next = await (host ? chosenHosts()(turn) : turn()));) {
      if (next > now()) await sleep(Math.min(msUntil(next), msUntil(run.deadline)));
    }
  }

  metrics().scannerRuns.inc({ status: "started" });
  const { concurrency } = await source.plan(createMeter("scan"), host);
  const lanes = await Promise.allSettled(Array.from({ length: concurrency }, lane));
  for (const lane of lanes) if (lane.status === "rejected") throw lane.reason;
  metrics().scannerRuns.inc({ status: "completed" });
  return counts;
}

function warnIfOverloaded({ title }: Source, capacity: Awaited<ReturnType<typeof measureCapacity>>) {
  const { budget, followed, carries } = capacity;
  if (followed > carries) {
    const mend = budget === "github:anonymous" ? " Set GITHUB_TOKEN to carry thousands." : "";
    logAtMostEvery(HOUR, `overloaded:${budget}`)?.warn(
      { budget, followed, carries },
      `${title}'s allowance carries ${carries} projects at a check every 10 minutes; ${followed} are followed, ` +
        `so each waits about ${Math.ceil((10 * followed) / Math.max(1, carries))} minutes.${mend}`,
    );
  }
  return capacity;
}
