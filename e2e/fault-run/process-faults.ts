// Workers that are killed or frozen, and a database that crashes, each while it is seen to have work in hand.
import { smtp } from "@/lib/channels/email/smtp";
import { SECOND, sleep } from "@/lib/platform/clock";
import type { Product } from "../support/product";
import { shuffled, type Random } from "../support/random";
import type { Strike } from "./audit";
import { until, within, type Stage } from "./stage";

const LEASED = ["Batch", "Project", "Job"] as const;

/** A lease does not say whose it is. Here it does, so that a fault is aimed, and excuses only what its victim held. */
const NOTE_HOLDERS = [
  `CREATE FUNCTION note_holder() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    NEW.holder = CASE WHEN NEW."leaseToken" IS NOT NULL THEN current_setting('application_name') END; RETURN NEW; END $$`,
  ...LEASED.map(
    (table) => `ALTER TABLE "${table}" ADD holder text;
      CREATE TRIGGER holder BEFORE INSERT OR UPDATE OF "leaseToken" ON "${table}" FOR EACH ROW EXECUTE FUNCTION note_holder()`,
  ),
].join(";");

const BATCHES_OF = `SELECT ARRAY(
    SELECT target FROM "Delivery" delivery JOIN "Destination" destination ON destination.id = "destinationId"
    WHERE delivery.id = ANY("deliveryIds")
  ) AS targets FROM "Batch" WHERE holder = $1`;

const LOOK_FOR = 8 * SECOND;

export type ProcessFault = keyof Awaited<ReturnType<typeof startWorkers>>["faults"];

export async function startWorkers(
  stage: Stage,
  site: Product,
  count: number,
  strikes: Strike[],
  random: Random,
) {
  const { query, start } = stage;
  await query(NOTE_HOLDERS);
  const workers = new Set(await Promise.all(Array.from({ length: count }, () => start("worker"))));
  const thawing: Promise<void>[] = [];
  const holds = async (table: string, name: string) =>
    (await query(`SELECT FROM "${table}" WHERE holder = $1`, [name])).length > 0;

  /** Stops a worker that holds a lease, takes it out of `workers`, and notes the strike. */
  async function catchHolder(table: (typeof LEASED)[number], kind: string) {
    const order = shuffled([...workers], random);
    for (const deadline = Date.now() + LOOK_FOR; Date.now() < deadline; await sleep(20)) {
      for (const worker of order) {
        if (!(await holds(table, worker.name))) continue;
        const from = Date.now();
        process.kill(worker.pid, "SIGSTOP");
        if (await holds(table, worker.name)) {
          const batches = await query(BATCHES_OF, [worker.name]);
          const targets = new Set(batches.flatMap((batch) => batch.targets));
          const strike: Strike = {
            ...{ struck: "worker", kind, from, to: Date.now() },
            doubt: { messages: batches.length, covers: ({ target }) => targets.has(target) },
          };
          strikes.push(strike);
          workers.delete(worker);
          return { worker, strike };
        }
        process.kill(worker.pid, "SIGCONT");
      }
    }
  }

  const kill = (table: (typeof LEASED)[number]) => async (kind: string) => {
    const caught = await catchHolder(table, kind);
    await caught?.worker.kill();
    if (caught) workers.add(await start("worker"));
    return !!caught;
  };

  /** It wakes the moment that the last of its batches is another's, and carries on with them. */
  async function freeze(kind: string) {
    const caught = await catchHolder("Batch", kind);
    if (!caught) return false;
    const { worker, strike } = caught;
    const thaw = async () => {
      await until(
        "its batches are taken up",
        async () => !(await holds("Batch", worker.name).catch(() => true)),
      );
      process.kill(worker.pid, "SIGCONT");
      strike.to = Date.now();
      workers.add(worker);
    };
    thawing.push(thaw());
    return true;
  }

  const statuses = async () => {
    const replies = await Promise.all(
      ["health", "ready", "metrics"].map((path) => fetch(`${site.url}/${path}`)),
    );
    return replies.map(({ status }) => status).join();
  };

  async function crash(kind: string) {
    const sending = () =>
      query(`SELECT FROM "Batch" WHERE "dueAt" > $1 AND payload IS NOT NULL AND holder IS NOT NULL`, [
        new Date(Date.now() + 19 * SECOND).toISOString(),
      ]);
    if (!(await within(LOOK_FOR, async () => (await sending()).length, 20))) return false;
    const from = Date.now();
    const whileDown = await stage.crashDatabase(() => sleep(SECOND).then(statuses));
    if (whileDown !== "200,503,200")
      throw new Error(`With no database, health, ready and metrics were ${whileDown}.`);
    const messages = (count + 1) * smtp.concurrency;
    strikes.push({ struck: "database", kind, from, to: Date.now(), doubt: { messages, covers: () => true } });
    await until("the site is ready again", async () => (await statuses()) === "200,200,200");
    return true;
  }

  return {
    /** Each answers whether it found work to strike. */
    faults: {
      "killed while sending": kill("Batch"),
      "killed while scanning": kill("Project"),
      "killed in a job": kill("Job"),
      "frozen past its lease": freeze,
      "crashed while sending": crash,
    },
    allThawed: () => Promise.all(thawing),
  };
}
