// What the sources whose host a user chooses have in common: each host has its own pace, lanes and pauses.
import pLimit from "p-limit";
import { fromNow, HOUR, MINUTE, msSince, SECOND } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { groupBy } from "@/lib/utils/group-by";
import { hostClient, setbackOf, type HostClient } from "./client";
import { PATIENCE } from "../requests";
import { HOST_BUDGET, type Budget, type Meter, type Reading, type Source, type Watch } from "../../source";

interface Hosted extends Omit<Source, "ways" | "plan" | "check" | "hostOf" | "isUnlisted"> {
  hostOf(name: string): string;
  isUnlisted(name: string): boolean;
  read(client: HostClient, watch: Watch): Promise<Reading>;
}

const LANES = 2;
const IN_FLIGHT_PER_LANE = 4;
const BATCH_SIZE = 25;

function budgetOf(id: string, host: string): Budget {
  return {
    id: host ? `${HOST_BUDGET}${id}:${host}` : id,
    quota: (config().HOST_REQUESTS_PER_SECOND * HOUR) / SECOND,
    // The lanes are the limit, so the scans' share of this is more than they can use.
    msPerMinute: 3 * LANES * IN_FLIGHT_PER_LANE * MINUTE,
    typicalCheck: { points: 1, ms: 200 },
  };
}

/** Does some work on one host unless that is paused, and counts it. */
export async function onHost<Result>(
  { id, title }: Pick<Source, "id" | "title">,
  host: string,
  meter: Meter,
  work: (client: HostClient) => Promise<Result>,
) {
  const budget = budgetOf(id, host);
  const client = hostClient(host || title, budget, meter);
  const closedUntil = await meter.closedUntil(budget);
  if (closedUntil) client.state.paused = Promise.resolve(closedUntil);
  const result = await work(client);
  if (client.spend.points) await meter.spend(budget, client.spend);
  return result;
}

function checkHost(hosted: Hosted, client: HostClient, watches: Watch[]) {
  async function checkOne(watch: Watch): Promise<Reading> {
    if (msSince(client.startedAt) >= PATIENCE)
      return { kind: "postponed", until: (await client.state.paused) ?? fromNow(SECOND) };
    const reading = await hosted.read(client, watch).catch(setbackOf);
    // Otherwise each of its thousands of projects would take its turn to time out.
    if (client.state.timeouts >= IN_FLIGHT_PER_LANE && !client.spend.served)
      await client.pause(`${client.place} does not answer.`);
    return reading;
  }
  const limit = pLimit(IN_FLIGHT_PER_LANE);
  return Promise.all(watches.map((watch) => limit(checkOne, watch)));
}

export function hostSource(hosted: Hosted): Source {
  return {
    ...hosted,
    ways: [],
    plan: async (_, host = "") => ({
      budget: budgetOf(hosted.id, host),
      batchSize: BATCH_SIZE,
      concurrency: LANES,
    }),
    async check(watches, meter) {
      const readings = new Map<Watch, Reading>();
      const checks = [...groupBy(watches, ({ name }) => hosted.hostOf(name))].map(async ([host, own]) => {
        const read = await onHost(hosted, host, meter, (client) => checkHost(hosted, client, own));
        own.forEach((watch, index) => readings.set(watch, read[index]!));
      });
      await Promise.all(checks);
      return watches.map((watch) => readings.get(watch)!);
    },
  };
}
