import { Readable } from "node:stream";
import pLimit from "p-limit";
import { settingsOf } from "@/e2e/stand-ins/registries";
import { startHostAdapters, type ScanAdapter as Adapter } from "@/e2e/support/host-adapters";
import type { Product } from "@/e2e/support/product";
import { followAll } from "@/e2e/support/projects";
import { startAdapters } from "@/e2e/support/source-adapters";
import { fingerprintOf } from "@/lib/sources/common/list-window";
import { readList } from "@/lib/sources/go";
import { figure, heading } from "./report";
import { withRig, type Rig } from "./rig";

const [FEW, MANY] = [100, 10_000];
const LATENCY = 50;
/** Seconds. A source whose rate does not get through them all by then is measured on those that it reached. */
const BOUND = 210;

const wordOf = (index: number) => `widget-${String(index).padStart(5, "0")}`;
const WORDS = Array.from({ length: MANY }, (_, index) => wordOf(index));
const MODEL = WORDS[0]!;

/** Go's proxy gives no validator, so a cursor holds this in its place. */
async function goFingerprint({ nameOf, spell }: Adapter, word: string) {
  const noFurtherRequest = () => Promise.reject(new Error("A list with a tag needs no other request."));
  return fingerprintOf(await readList(Readable.from([spell("1.0.0")]), nameOf(word), noFurtherRequest));
}

/** The product reads one project, and the rest are copies of it: to read them all would take an hour. */
async function seed({ databaseUrl, query }: Rig, product: Product, source: string, adapter: Adapter) {
  const { standIn, add, nameOf, spell } = adapter;
  for (const word of WORDS) add(nameOf(word)).publish(spell("1.0.0"), new Date(0));
  await followAll(databaseUrl, source, [nameOf(MODEL)], `${source}@example.com`);
  await product.tick();
  const [{ cursor }] = await query(`SELECT cursor::text FROM "Project" WHERE source = $1`, [source]);

  const etagAt = async (path: string) => {
    const reply = await fetch(standIn.url + path);
    await reply.arrayBuffer();
    return JSON.stringify(reply.headers.get("etag") ?? "no validator");
  };
  const validators: { path: string; etag: string }[] = [];
  for (const path of new Set(standIn.requests.map((request) => request.path))) {
    const etag = await etagAt(path);
    if (cursor.includes(etag) && !validators.some((each) => each.etag === etag))
      validators.push({ path, etag });
  }
  async function copyFor(word: string) {
    let own: string = cursor.replaceAll(MODEL, word);
    for (const { path, etag } of validators) own = own.replace(etag, await etagAt(path.replace(MODEL, word)));
    if (source === "go")
      own = own.replace(await goFingerprint(adapter, MODEL), await goFingerprint(adapter, word));
    return { name: nameOf(word), word, cursor: JSON.parse(own) };
  }
  const limit = pLimit(8);
  const copies = await Promise.all(WORDS.slice(1).map((word) => limit(copyFor, word)));

  const names = copies.map(({ name }) => name);
  await followAll(databaseUrl, source, names, `more-${source}@example.com`);
  await query(
    `UPDATE "Project" project SET cursor = copy.cursor, "upstreamId" = model."upstreamId" || copy.word, baselined = true,
       host = model.host, "hasReleases" = model."hasReleases", "thoroughCheckAt" = model."thoroughCheckAt", "dueAt" = model."dueAt"
     FROM jsonb_to_recordset($1) AS copy(name text, word text, cursor jsonb), "Project" model
     WHERE project.source = $2 AND project.key = copy.name AND model.source = $2 AND model.key = $3`,
    [JSON.stringify(copies), source, nameOf(MODEL)],
  );
}

/** Scans `count` projects of each source side by side. The time is from a stand-in's first request to its last reply. */
async function scan({ query }: Rig, product: Product, sources: [string, Adapter][], count: number) {
  await query('DELETE FROM "ScanSpend"');
  await query('UPDATE "Project" SET "checkedAt" = NULL WHERE "checkedAt" IS NOT NULL');
  for (const [source, { standIn, nameOf }] of sources) {
    standIn.requests.length = 0;
    standIn.latency = LATENCY;
    await query(`UPDATE "Project" SET "dueAt" = 'epoch' WHERE source = $1 AND key = ANY($2)`, [
      source,
      WORDS.slice(0, count).map(nameOf),
    ]);
  }
  await product.tick();

  for (const [source, { standIn, inFlight, perSecond, unchanged = [304] }] of sources) {
    const { requests } = standIn;
    const [{ checked }] = await query(
      `SELECT COUNT("checkedAt")::int AS checked FROM "Project" WHERE source = $1`,
      [source],
    );
    const time = (requests.at(-1)!.at + requests.at(-1)!.ms - requests[0]!.at) / 1000;
    const rate = Math.min(perSecond, (inFlight * 1000) / LATENCY);
    const allowed = (checked * unchanged.length) / rate + LATENCY / 1000;
    const reached = checked < count ? `, stopped after ${checked.toLocaleString("en")}` : "";
    figure(`${source}${reached}: time`, time, "s", { atMost: 1.25 * allowed });
    figure(`  requests a second, of the ${rate} allowed`, requests.length / time, "");
    figure("  requests for each project", requests.length / checked, "", { atMost: unchanged.length });
    figure("  of which with a body", requests.filter(({ status }) => status !== 304).length / checked, "", {
      atMost: unchanged.filter((status) => status !== 304).length,
    });
  }
}

export const sources = () =>
  withRig(async (rig) => {
    const [registries, hosts] = [await startAdapters(rig.npm), await startHostAdapters()];
    const adapters = { ...registries.adapters, ...hosts.adapters };
    const all = Object.entries(adapters);
    const product = await rig.start({
      ...settingsOf(adapters),
      SCAN_INTERVAL: "24h",
      TICK_BUDGET: `${BOUND}s`,
    });
    for (const [source, adapter] of all) await seed(rig, product, source, adapter);
    await rig.query("VACUUM ANALYZE");

    heading(`Scan ${FEW} unchanged projects of each source in turn, at ${LATENCY} ms`);
    for (const each of all) await scan(rig, product, [each], FEW);
    heading(`Scan ${MANY.toLocaleString("en")} of each, side by side, for at most ${BOUND} s`);
    await scan(rig, product, all, MANY);
    await Promise.all([registries.close(), hosts.close()]);
  });
