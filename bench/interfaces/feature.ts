import { MINUTE, SECOND, sleep } from "@/lib/platform/clock";
import { groupBy } from "@/lib/utils/group-by";
import { median, seconds } from "../report";
import type { Site } from "./site";

/** It is given the number of its round, from 1. */
export type Step = (round: number) => Promise<unknown>;

/** Only `run` is measured. `leaves` is an SQL condition, for when a status does not show that the work was done. */
export type Feature = { needs?: Step; run: Step; leaves?: (round: number) => string | undefined };
export type Features = Record<string, Step | Feature>;

export type Cost = { ms: number; pages: Record<string, number>; requests: string[] };

const IN_ALL = "all its statements together";

/** Unlike time, the pages that PostgreSQL touches do not depend on what else the machine does. */
const PAGES_BY_STATEMENT = `
  SELECT query, toplevel, calls::int, (shared_blks_hit + shared_blks_read)::int AS pages
  FROM pg_stat_statements WHERE query NOT LIKE '%pg_stat_statements%'`;

type Statement = { query: string; toplevel: boolean; calls: number; pages: number };

async function measureRound({ sql, requests }: Site, { needs, run, leaves }: Feature, round: number) {
  await needs?.(round);
  await sql("SELECT pg_stat_statements_reset()");
  requests.length = 0;
  const time = await seconds(() => run(round));
  const statements: Statement[] = await sql(PAGES_BY_STATEMENT);
  const condition = leaves?.(round);
  if (condition && !(await sql(`SELECT WHERE (SELECT ${condition})`)).length)
    throw new Error(`It did not leave ${condition}.`);
  return { time, statements };
}

function pagesIn(statements: Statement[], rounds: number) {
  const sum = (some: Statement[], field: "pages" | "calls") =>
    some.reduce((all, each) => all + each[field], 0);
  const byCall = [...groupBy(statements, ({ query }) => query)].map(([query, same]) => [
    query,
    sum(same, "pages") / sum(same, "calls"),
  ]);
  const outermost = statements.filter(({ toplevel }) => toplevel);
  return { ...Object.fromEntries(byCall), [IN_ALL]: sum(outermost, "pages") / rounds };
}

/** One round more comes first, and warms up. */
export async function measure(site: Site, features: Features, rounds: number) {
  const costs: Record<string, Cost> = {};
  for (const [name, given] of Object.entries(features)) {
    const feature = "run" in given ? given : { run: given };
    const all = [];
    for (let round = 1; round <= rounds + 1; round++)
      all.push(
        await measureRound(site, feature, round).catch((cause: unknown) => {
          throw new Error(`"${name}" failed in round ${round}.`, { cause });
        }),
      );
    const counted = all.slice(1);
    const statements = counted.flatMap(({ statements }) => statements);
    const ms = median(counted.map(({ time }) => time)) * SECOND;
    costs[name] = { ms, pages: pagesIn(statements, rounds), requests: [...site.requests] };
  }
  return costs;
}

/** Does the work, and ticks until so many more have arrived. */
export async function receiving(
  { product }: Site,
  arrived: unknown[],
  count: number,
  work: () => Promise<unknown>,
) {
  const [wanted, deadline] = [arrived.length + count, Date.now() + MINUTE];
  for (await work(); await product.tick(), arrived.length < wanted; await sleep(20))
    if (Date.now() > deadline) throw new Error(`${wanted - arrived.length} of ${count} did not arrive.`);
}
