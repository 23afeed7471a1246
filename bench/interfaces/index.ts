import { sleep, SECOND } from "@/lib/platform/clock";
import { figure, heading, seconds } from "../report";
import { peakMemory, withRig, type Rig } from "../rig";
import { botsOf } from "./bots";
import { CALL_ROUNDS, callsOf } from "./calls";
import { bulkWorkOf } from "./commands";
import { requireCoverage } from "./coverage";
import { measure, type Cost } from "./feature";
import { fill } from "./fill";
import { readsOf } from "./reads";
import { startSite } from "./site";
import { writesOf } from "./writes";

const USUAL = 100;
const COUNTING = { shared_preload_libraries: "pg_stat_statements", "pg_stat_statements.track": "all" };

// A scan touches ten times the pages. A look-up may touch three times, where a small table had a single page.
const MOST_GROWTH = 4;
const SPARE_PAGES = 10;
/** Its time is fixed, so only its pages count. */
const IDLING = "a second of the idle timer";

/** These count or search the whole site, so they may grow as bulk work does. */
const WHOLE_SITE = /^\/metrics|operator(\/status|\/\w+\?q=.*)?$/;

/** Deleting what such a key points to scans its table, even one that this site leaves empty. */
const UNINDEXED_KEYS = `
  SELECT conname FROM pg_constraint JOIN pg_attribute ON attrelid = conrelid AND attnum = conkey[1]
  WHERE contype = 'f' AND NOT EXISTS (
    SELECT FROM pg_index WHERE indrelid = conrelid AND indkey[0] = attnum
      AND (indpred IS NULL OR pg_get_expr(indpred, indrelid) = format('(%I IS NOT NULL)', attname)))`;

async function measureAll(rig: Rig, workspaces: number) {
  await fill(rig, workspaces);
  await rig.query("CREATE EXTENSION pg_stat_statements");
  const site = await startSite(rig, workspaces);
  const bulk: Record<string, number> = { "the first tick, which tidies": await seconds(site.product.tick) };
  await rig.query(`UPDATE "Job" SET "dueAt" = 'tomorrow'::timestamp + interval '1 day' WHERE kind = 'tidy'`);
  const costs = {
    ...(await measure(site, await readsOf(site), 9)),
    ...(await measure(site, writesOf(site), 3)),
    ...(await measure(site, botsOf(site), 3)),
    ...(await measure(site, await callsOf(site), CALL_ROUNDS)),
  };
  const failed = await site.sql(`SELECT kind, "lastError" FROM "Job" WHERE failures > 0`);
  if (failed.length > 0) throw new Error(`Jobs failed: ${JSON.stringify(failed)}`);
  await site.product.stop();

  const startedAt = performance.now();
  const idle = await rig.start({ SCHEDULER: "internal" });
  costs["shipbell start, until it is ready"] = { ms: performance.now() - startedAt, pages: {}, requests: [] };
  Object.assign(costs, await measure(site, { [IDLING]: () => sleep(SECOND) }, 3));
  const memory = peakMemory(idle);
  await site.close();

  await rig.query("DROP EXTENSION pg_stat_statements");
  for (const [name, run] of Object.entries(await bulkWorkOf(rig, workspaces)))
    bulk[name] = await seconds(run);
  return { costs, bulk, memory, unindexed: await rig.query(UNINDEXED_KEYS) };
}

function compare(name: string, { ms, pages }: Cost, usual: Cost) {
  const mayGrow = WHOLE_SITE.test(name);
  figure(name, ms, "ms", name === IDLING ? undefined : { atMost: (mayGrow ? 12 : 2) * usual.ms });
  const [worst] = Object.entries(usual.pages)
    .map(([query, before]) => ({ query, growth: (pages[query] ?? 0) / (before + SPARE_PAGES) }))
    .sort((a, b) => b.growth - a.growth);
  if (!worst?.growth) return;
  const atMost = mayGrow ? 12 : MOST_GROWTH;
  figure("  pages touched, by the statement that grew most", worst.growth, "times", { atMost });
  if (worst.growth > atMost) console.log(`    ${worst.query.replace(/\s+/g, " ").slice(0, 300)}`);
}

export async function interfaces() {
  const usual = await withRig((rig) => measureAll(rig, USUAL), COUNTING);
  const { measured, leftOut } = requireCoverage(
    Object.keys({ ...usual.costs, ...usual.bulk }),
    Object.values(usual.costs).flatMap(({ requests }) => requests),
  );
  const large = await withRig((rig) => measureAll(rig, 10 * USUAL), COUNTING);

  heading(`Every interface with ${10 * USUAL} workspaces, against ${USUAL}`);
  figure("routes, gRPC methods and commands measured", measured, "");
  for (const [way, reason] of Object.entries(leftOut)) console.log(`    Not ${way}. ${reason}`);
  figure("foreign keys with no index", large.unindexed.length, "", { atMost: 0 });
  for (const { conname } of large.unindexed) console.log(`    ${conname}`);
  for (const [name, cost] of Object.entries(large.costs)) compare(name, cost, usual.costs[name]!);
  figure("peak memory when idle", large.memory, "MB", { atMost: 1.2 * usual.memory });
  for (const [name, time] of Object.entries(large.bulk))
    figure(name, time, "s", { atMost: 12 * usual.bulk[name]! });
}
