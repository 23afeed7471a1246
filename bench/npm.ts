import { setTimeout as sleep } from "node:timers/promises";
import type { Product } from "@/e2e/support/product";
import { followAll } from "@/e2e/support/projects";
import { scanAll } from "./projects";
import { figure, heading, median, seconds } from "./report";
import { peakMemory, withRig, type Rig } from "./rig";

const PACKAGES = 1000;
const LARGE_AT_ONCE = 4;

const numbered = (prefix: string, count: number) =>
  Array.from({ length: count }, (_, index) => prefix + index);

async function unchanged({ npm, databaseUrl, start }: Rig) {
  heading("Scan 1,000 unchanged npm packages, at 50 ms");
  const names = numbered("@bench/package-", PACKAGES);
  for (const name of names) npm.addPackage(name).publish("1.0.0", { at: new Date(0) });
  await followAll(databaseUrl, "npm", names);
  const product = await start({ SCAN_INTERVAL: "24h" });
  await scanAll(product, PACKAGES);

  npm.latency = 50;
  const loop = await seconds(async () => {
    for (const name of names) await (await fetch(`${npm.url}/${name}`)).json();
  });
  const times = [];
  for (let run = 0; run < 3; run++) {
    npm.requests.length = 0;
    times.push(await seconds(() => scanAll(product, PACKAGES)));
  }
  figure("serial loop", loop, "s");
  figure("median scan", median(times), "s", { atMost: loop / 10 });
  figure("requests", npm.requests.length, "", { atMost: PACKAGES });
  figure("  answered with a body", npm.requests.filter(({ status }) => status !== 304).length, "", {
    atMost: 0,
  });
}

/** The longest that the server takes over a trivial request while the work goes on, in ms. */
export async function longestWait(product: Product, work: () => Promise<unknown>) {
  const ask = () => seconds(async () => (await fetch(`${product.url}/api/cron/tick`)).text());
  await ask();
  let [longest, working] = [0, true];
  const done = work().finally(() => (working = false));
  for (; working; await sleep(10)) longest = Math.max(longest, await ask());
  await done;
  return longest * 1000;
}

async function large({ npm, databaseUrl, start }: Rig) {
  heading(`Read ${LARGE_AT_ONCE} packuments at once, each of 40 MB and 5,000 versions`);
  const dependencies = Object.fromEntries(
    numbered("@bench/dependency-", 250).map((name) => [name, "^1.2.3"]),
  );
  const names = numbered("large-", LARGE_AT_ONCE);
  for (const name of names) {
    const pkg = npm.addPackage(name);
    for (let index = 0; index < 5000; index++)
      pkg.publish(`1.${index}.0`, { at: new Date(index * 1000), manifest: { dependencies } });
    pkg.render("full");
  }
  await followAll(databaseUrl, "npm", names);
  const product = await start({ SCAN_INTERVAL: "24h" });
  const before = peakMemory(product);
  let wait = 0;
  const time = await seconds(
    async () => (wait = await longestWait(product, () => scanAll(product, names.length))),
  );
  figure("first scan", time, "s");
  figure("longest wait for another request meanwhile", wait, "ms", { atMost: 250 });
  figure("peak memory before", before, "MB");
  figure("  and after", peakMemory(product), "MB");
}

export async function npm() {
  await withRig(unchanged);
  await withRig(large);
}
