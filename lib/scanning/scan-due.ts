import { HOUR, msUntil, now, SECOND, sleep } from "@/lib/platform/clock";
import { sumCounts } from "@/lib/platform/counts";
import { db, sql, type Project } from "@/lib/platform/db";
import { claim, holding } from "@/lib/platform/leases";
import { logAtMostEvery } from "@/lib/platform/log";
import { metrics } from "@/lib/platform/metrics";
import { shareRun, type Run } from "@/lib/platform/shared-run";
import { sources } from "@/lib/sources";
import type { Source } from "@/lib/sources/source";
import { measureCapacity } from "./capacity";
import { createMeter } from "./meter";
import { scanBatch } from "./scan-batch";

const NONE = { checked: 0, failed: 0, events: 0, owed: 0 };

/** A run waits this long at a time for a budget to open. Anything later is the next tick's. */
const PATIENCE = 3 * SECOND;

/** Checks the projects that are due, until none is left, the deadline passes or the budget is spent. */
export async function scanDue(deadline: Date) {
  const runs = sources.map((source) =>
    shareRun(`scan:${source.id}`, deadline, (run) => scanSource(source, run)),
  );
  return sumCounts(NONE, (await Promise.all(runs)).flat());
}

const hasDue = async (source: Source, dueBy: Date) =>
  !!(await db().project.findFirst({
    where: { source: source.id, dueAt: { lte: dueBy } },
    select: { id: true },
  }));

/** Whether projects that were due by then are still waiting, and could be checked now. */
export async function hasScanBacklog(dueBy: Date) {
  for (const source of sources) {
    const meter = createMeter("scan");
    const closedUntil = await meter.closedUntil((await source.plan(meter)).budget);
    if ((!closedUntil || msUntil(closedUntil) <= PATIENCE) && (await hasDue(source, dueBy))) return true;
  }
  return false;
}

async function scanSource(source: Source, run: Run) {
  const dueBy = now();
  if (!(await hasDue(source, dueBy))) return [];
  metrics().scannerRuns.inc({ status: "started" });

  let capacity: ReturnType<typeof measureCapacity> | undefined;
  const counts: (typeof NONE)[] = [];

  async function lane() {
    while (run.hasTime()) {
      const meter = createMeter("scan");
      const { budget, batchSize } = await source.plan(meter);
      const closedUntil = await meter.closedUntil(budget);
      if (closedUntil) {
        if (msUntil(closedUntil) > PATIENCE || !(await hasDue(source, dueBy))) return;
        await sleep(Math.min(msUntil(closedUntil), msUntil(run.deadline)));
        continue;
      }
      const { intervals } = await (capacity ??= measureCapacity(source).then((measured) =>
        warnIfOverloaded(source, measured),
      ));
      const projects = await claim<Project>("Project", {
        dueBy,
        limit: batchSize,
        where: sql`source = ${source.id}`,
      });
      if (projects.length === 0) return;
      counts.push(
        await holding("Project", projects, () => scanBatch({ source, budget, meter, projects, intervals })),
      );
    }
  }

  const { concurrency } = await source.plan(createMeter("scan"));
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
