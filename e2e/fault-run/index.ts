// Publishes in waves while faults strike the built product, lets it finish, and audits what arrived.
// The seed fixes the scenario and the order of the faults, but not the moment of each. The clock is the real one:
// sped up, a busy machine would lose leases and time out by itself, and repeats could not be laid to any fault.
import { MINUTE, SECOND, sleep } from "@/lib/platform/clock";
import { seeded, shuffled } from "../support/random";
import type { Audience } from "./audience";
import { audit, type Strike } from "./audit";
import { createStage, within, type Stage, type Transport } from "./stage";
import { startWorkers, type ProcessFault } from "./process-faults";
import { setUpScenario } from "./scenario";
import { planWireFaults } from "./wire-faults";

export interface Plan extends Audience {
  transport: Transport;
  /** Whether the site works beside the workers. If it does, it can make up for what a worker fails to do. */
  siteWorks: boolean;
  workers: number;
  waves: number;
  /** The least time that a wave takes, in milliseconds. */
  waveTime: number;
  /** An issue of the newsletter goes with the first wave, and then with one in this many. */
  issueEvery: number;
  processFaults: Partial<Record<ProcessFault, number>>;
  harsh: boolean;
}

export const SEED = Number(process.env.FAULT_SEED ?? 1);

/** With no timer, and little time for the work that a request starts. */
const IDLE = { SCHEDULER: "external", TICK_BUDGET: "1s" };

/** A fault that found no work to strike gets this many more issues to try. */
const SPARE_ISSUES = 5;
const FINISHES_WITHIN = 3 * MINUTE;

const UNFINISHED = `SELECT to_json(delivery)::text AS what FROM "Delivery" delivery WHERE status IN ('queued', 'sealed')
  UNION ALL SELECT title FROM "Post" WHERE status <> 'sent' LIMIT 3`;

const MARKED_UNKNOWN = `SELECT target || ' ' || title AS what FROM "Delivery" delivery JOIN "Post" post ON post.id = "postId"
  JOIN "Destination" destination ON destination.id = "destinationId" WHERE delivery.status = 'unknown'`;

const MISCOUNTED = `SELECT title FROM "Post" post WHERE recipients <> $1 OR EXISTS (
  SELECT FROM (
    SELECT outcome, count FROM "PostCount" WHERE "postId" = post.id UNION ALL SELECT status::text, -1 FROM "Delivery" WHERE "postId" = post.id
  ) counted GROUP BY outcome HAVING SUM(count) <> 0)`;

async function run(stage: Stage, plan: Plan) {
  const { query, deaths } = stage;
  const random = seeded(SEED);
  const strikes: Strike[] = [];
  const site = await stage.start("start", plan.siteWorks ? {} : IDLE);
  const { faults, allThawed } = await startWorkers(stage, site, plan.workers, strikes, random);
  const scenario = await setUpScenario(stage, site, plan, random);
  const armWires = planWireFaults(stage, strikes, random, plan);
  const planned = Object.entries(plan.processFaults).flatMap(([kind, count]) =>
    Array<ProcessFault>(count).fill(kind as ProcessFault),
  );
  const waiting = shuffled(planned, random);

  async function strike(count: number) {
    for (const kind of waiting.splice(0, count)) if (!(await faults[kind](kind))) waiting.push(kind);
  }

  for (let wave = 0; wave < plan.waves; wave++) {
    const lasting = sleep(plan.waveTime);
    armWires(wave);
    await scenario.publishWave(wave);
    if (wave % plan.issueEvery === 0) await scenario.publishIssue();
    await scenario.passDay();
    await strike(Math.ceil(waiting.length / (plan.waves - wave)));
    await lasting;
  }
  for (let spare = 0; spare < SPARE_ISSUES && waiting.length > 0; spare++) {
    await scenario.publishIssue();
    await strike(1);
  }
  await allThawed();

  async function takeStock() {
    const markedUnknown = new Set<string>((await query(MARKED_UNKNOWN)).map(({ what }) => what));
    return audit({ ...scenario, strikes, markedUnknown, byResend: plan.transport === "resend" });
  }
  // The ledger says only when to look: news that no scan has found yet is not in it.
  await within(
    FINISHES_WITHIN,
    async () => {
      await scenario.passDay();
      if ((await query(UNFINISHED)).length) return false;
      return Object.values((await takeStock()).tallies).every(({ lost }) => lost === 0);
    },
    SECOND,
  );

  const { tallies, breaches } = await takeStock();
  const problems = [
    ...deaths.map((lastWords) => `A process ended by itself: ${lastWords}`),
    ...(await query(UNFINISHED)).map(({ what }) => `Not finished in time: ${what}`),
    ...(await query(MISCOUNTED, [plan.readers])).map(({ title }) => `The figures of ${title} are wrong.`),
    ...breaches.slice(0, 20),
  ];
  return { tallies, strikes, problems };
}

export async function runFaults(plan: Plan) {
  const stage = await createStage(plan.transport);
  return run(stage, plan).finally(stage.close);
}
