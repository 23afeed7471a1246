import { sleep, SECOND } from "@/lib/platform/clock";
import { figure, heading, median, seconds } from "../report";
import { peakMemory, withRig, type Rig } from "../rig";
import { bulkWorkOf } from "./commands";
import { fill } from "./fill";
import { readsOf, type Features } from "./reads";
import { startSite } from "./site";
import { writesOf } from "./writes";

const USUAL = 100;
const COUNTING = { shared_preload_libraries: "pg_stat_statements", "pg_stat_statements.track": "all" };

// A scan touches ten times the pages. A look-up may touch three times, where a small table had a single page.
const MOST_GROWTH = 4;
const SPARE_PAGES = 10;
/** Its time is fixed, so only its pages count. */
const IDLING = "a second of the idle timer";
const IN_ALL = "all its statements together";

/** These count or search the whole site, so they may grow as bulk work does. */
const WHOLE_SITE = /^\/metrics|operator(\/status|\/\w+\?q=.*)?$/;

/** Unlike time, the pages that PostgreSQL touches do not depend on what else the machine does. */
const PAGES_BY_STATEMENT = `
  SELECT query, toplevel, calls::int, (shared_blks_hit + shared_blks_read)::int AS pages
  FROM pg_stat_statements WHERE query NOT LIKE '%pg_stat_statements%'`;

type Cost = { ms: number; pages: Record<string, number> };

/** The first round warms up. */
async function measure({ query }: Rig, features: Features, rounds: number) {
  const costs: Record<string, Cost> = {};
  for (const [name, run] of Object.entries(features)) {
    await run(1);
    await query("SELECT pg_stat_statements_reset()");
    const times = [];
    while (times.length < rounds) times.push(await seconds(() => run(times.length + 2)));
    const statements = await query(PAGES_BY_STATEMENT);
    const inAll = statements.reduce((sum, { pages, toplevel }) => sum + (toplevel ? pages : 0), 0);
    const byCall = Object.fromEntries(statements.map(({ query, pages, calls }) => [query, pages / calls]));
    costs[name] = { ms: median(times) * SECOND, pages: { ...byCall, [IN_ALL]: inAll / rounds } };
  }
  return costs;
}

async function measureAll(rig: Rig, workspaces: number) {
  await fill(rig, workspaces);
  await rig.query("CREATE EXTENSION pg_stat_statements");
  const site = await startSite(rig);
  const bulk: Record<string, number> = { "the first tick, which tidies": await seconds(site.product.tick) };
  await rig.query(`UPDATE "Job" SET "dueAt" = 'tomorrow'::timestamp + interval '1 day' WHERE kind = 'tidy'`);
  const costs = {
    ...(await measure(rig, await readsOf(site), 9)),
    ...(await measure(rig, writesOf(site), 3)),
  };
  await site.product.stop();
  await site.close();

  const startedAt = performance.now();
  const idle = await rig.start({ SCHEDULER: "internal" });
  costs["start, until it is ready"] = { ms: performance.now() - startedAt, pages: {} };
  Object.assign(costs, await measure(rig, { [IDLING]: () => sleep(SECOND) }, 3));
  const memory = peakMemory(idle);

  await rig.query("DROP EXTENSION pg_stat_statements");
  for (const [name, run] of Object.entries(await bulkWorkOf(rig, workspaces)))
    bulk[name] = await seconds(run);
  return { costs, bulk, memory };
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
  const large = await withRig((rig) => measureAll(rig, 10 * USUAL), COUNTING);

  heading(`Every interface with ${10 * USUAL} workspaces, against ${USUAL}`);
  for (const [name, cost] of Object.entries(large.costs)) compare(name, cost, usual.costs[name]!);
  figure("peak memory when idle", large.memory, "MB", { atMost: 1.2 * usual.memory });
  for (const [name, time] of Object.entries(large.bulk))
    figure(name, time, "s", { atMost: 12 * usual.bulk[name]! });
}
