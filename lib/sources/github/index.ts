import { config } from "@/lib/platform/config";
import { tagVersioning } from "@/lib/versions";
import type { Meter, Reading, Source, Watch } from "../source";
import { budgets, Refused, ways } from "./api";
import { bestRestClient, bestWay } from "./asking";
import type { Cursor } from "./cursor";
import { evidence } from "./evidence";
import { setbackOf, Unavailable } from "./failures";
import { files } from "./files";
import { checkByGraphql } from "./graphql-check";
import { notesByGraphql } from "./graphql-notes";
import { batchSize } from "./graphql-batches";
import { parseName, parseOwner } from "./name";
import { readOwnerPage } from "./owner-lists";
import { checkByRest } from "./rest-check";
import { restClient } from "./rest-client";

// Only REST lists a release's files and a tag's commit at no extra cost, and those show a rebuild.
const ownWay = (watch: Watch) =>
  (watch.thorough ? undefined : (watch.cursor as Cursor | null)?.stayOn) ??
  (watch.wantsRebuilds ? "rest" : undefined);

/** Over REST, and without the token where GitHub refuses it. */
async function checkPlainly(meter: Meter, watch: Watch, wanted: "rest" | "anonymous"): Promise<Reading> {
  const best = await bestWay(meter);
  const way = best === "anonymous" ? best : wanted;
  try {
    const reading = await checkByRest(restClient(budgets[way], meter), watch, way === "rest");
    if ("cursor" in reading && way !== best && !(way === "rest" && watch.wantsRebuilds)) {
      reading.cursor = { ...reading.cursor, stayOn: way };
    }
    return reading;
  } catch (error) {
    return error instanceof Refused ? checkPlainly(meter, watch, "anonymous") : setbackOf(error);
  }
}

async function checkByName(watches: Watch[], meter: Meter) {
  const batched = (await bestWay(meter)) === "graphql" ? watches.filter((watch) => !ownWay(watch)) : [];
  const results = await checkByGraphql(meter, batched);
  const readings: Reading[] = [];
  for (const watch of watches) {
    const result = results.get(watch);
    if (!result || result instanceof Refused)
      readings.push(await checkPlainly(meter, watch, ownWay(watch) ?? "rest"));
    else readings.push(result instanceof Error ? setbackOf(result) : result);
  }
  return readings;
}

/** GitHub stops redirecting an old name once it is reused, and then only the id leads to the repository. */
async function followById(watch: Watch, byName: Reading, meter: Meter): Promise<Reading> {
  const reused = byName.kind === "read" && byName.facts && byName.facts.upstreamId !== watch.upstreamId;
  const lost = byName.kind === "unavailable" && byName.health === "gone" && watch.thorough;
  if (!watch.upstreamId || !(reused || lost)) return byName;
  try {
    const client = await bestRestClient(meter);
    const { body } = await client.facts(`repositories/${watch.upstreamId}`);
    return (await checkByName([{ ...watch, name: body!.name, thorough: true }], meter))[0]!;
  } catch (error) {
    if (lost) return byName;
    if (!(error instanceof Unavailable)) return setbackOf(error);
    // It was deleted and made again: the name is what people follow, and its tags are a new baseline.
    return (await checkByName([{ ...watch, cursor: null }], meter))[0]!;
  }
}

export const github: Source = {
  id: "github",
  title: "GitHub",
  holds: "repository",
  ruleOptions: ["streams", "tags", "rolling"],
  ways: Object.values(ways),
  parseName,
  keyOf: (name) => name.toLowerCase(),
  versioning: tagVersioning,

  async plan(meter) {
    const way = await bestWay(meter);
    return {
      budget: budgets[way],
      batchSize: way === "graphql" ? batchSize() : 1,
      concurrency: config().GITHUB_CONCURRENCY,
    };
  },

  async check(watches, meter) {
    const readings = await checkByName(watches, meter);
    for (const [index, watch] of watches.entries())
      readings[index] = await followById(watch, readings[index]!, meter);
    return readings;
  },

  // REST listings carry their notes already.
  readNotes: async (releases, meter) =>
    (await bestWay(meter)) === "graphql" ? notesByGraphql(meter, releases) : releases.map(() => null),

  evidence,
  files,
  owners: { parseName: parseOwner, readPage: readOwnerPage },
};
