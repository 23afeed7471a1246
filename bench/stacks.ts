import { LOCKFILE_KINDS, makeLockfile, makePackages, type LockedPackage } from "@/e2e/support/lockfiles";
import { signedInBy } from "@/e2e/support/members";
import type { Product } from "@/e2e/support/product";
import { sleep } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { longestWait } from "./npm";
import { figure, heading, median, seconds } from "./report";
import { peakMemory, withRig, type Rig } from "./rig";
import { addMember } from "./stars";

const USUAL = 5000;
const LARGE = 10 * USUAL;

const count = (number: number) => number.toLocaleString("en");

async function post(url: string, key: string, { path, bytes }: ReturnType<typeof makeLockfile>) {
  const response = await fetch(`${url}?name=Shop&filename=${path}`, {
    method: "POST",
    headers: { "x-api-key": key },
    body: new Uint8Array(bytes),
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

async function previews(rig: Rig) {
  heading(`Preview a lockfile of ${count(USUAL)} packages: the slowest of three`);
  const { url, apiKey } = await rig.start();
  const preview = (file: ReturnType<typeof makeLockfile>) =>
    post(`${url}/api/v1/stacks/preview`, apiKey, file);
  await preview(makeLockfile("npm", makePackages(10)));
  for (const kind of [...LOCKFILE_KINDS, "cargo"] as const) {
    const file = makeLockfile(kind, makePackages(USUAL));
    const times = [];
    let listed = 0;
    while (times.length < 3)
      times.push(await seconds(async () => (listed = (await preview(file)).dependencies.length)));
    if (listed !== USUAL) throw new Error(`${kind} gave ${listed} dependencies.`);
    figure(kind, Math.max(...times), "s", { atMost: 1 });
  }
}

/** Each has the version that is run and two later ones. */
function publish({ npm }: Rig, packages: LockedPackage[]) {
  for (const { name, version } of packages) {
    const published = npm.addPackage(name);
    for (const [day, each] of [version, "9.0.0", "9.1.0"].entries())
      published.publish(each, { at: new Date(2024, 0, 1 + 30 * day) });
  }
}

/** The same, as projects that this site checks already, so that they need no request. */
async function addChecked({ query }: Rig, packages: LockedPackage[]) {
  await query(
    `WITH given AS (SELECT * FROM unnest($1::text[], $2::text[]) AS given(name, version)), project AS (
      INSERT INTO "Project" (source, key, name, url, "latestTag", "followedSince", "checkedAt", "dueAt", baselined, background)
      SELECT 'npm', name, name, 'https://example.com/' || name, '9.1.0', now(), now(), now() + interval '1 day', true, true
      FROM given RETURNING id, name, url
    )
    INSERT INTO "Release" ("projectId", tag, url, "publishedAt")
    SELECT id, tag, url, timestamp '2024-01-01' + place * interval '30 days'
    FROM project JOIN given USING (name), unnest(ARRAY[version, '9.0.0', '9.1.0']) WITH ORDINALITY AS release(tag, place)`,
    [packages.map(({ name }) => name), packages.map(({ version }) => version)],
  );
}

async function finishWork({ query }: Rig, product: Product) {
  const unfinished = `SELECT FROM "Dependency" dependency JOIN "Stack" stack ON stack.id = "stackId"
    WHERE "lookUp" = 'waiting' OR dependency.id > "advisoriesUpTo" LIMIT 1`;
  while ((await query(unfinished)).length) await Promise.all([product.tick(), sleep(100)]);
}

async function pageP95(url: string, headers: Record<string, string>) {
  const times = [];
  // The first rounds warm up.
  for (let round = -10; round < 40; round++) {
    const time = await seconds(async () => {
      const response = await fetch(url, {
        headers: { ...headers, "accept-encoding": "identity" },
        redirect: "error",
      });
      if (!response.ok) throw new Error(`The stack's page answered ${response.status}.`);
      await response.text();
    });
    if (round >= 0) times.push(time * 1000);
  }
  return times.toSorted((a, b) => a - b)[37]!;
}

/** Returns the import's time in seconds. */
async function importStack(rig: Rig, size: number, atMost: number) {
  heading(
    `Import a package-lock.json of ${count(size)} packages, ${count(USUAL)} of them new, with npm at 50 ms`,
  );
  const packages = makePackages(size);
  publish(rig, packages.slice(0, USUAL));
  for (const { name } of packages.filter((_, index) => index % 50 === 0))
    rig.osv.publish({ package: `npm:${name}`, fixed: "9.0.0", severity: "MODERATE" });
  rig.npm.latency = 50;
  const product = await rig.start({ SCAN_INTERVAL: "24h" });
  // First, as tidying would unfollow projects that no stack has yet.
  await product.tick();
  await addChecked(rig, packages.slice(USUAL));
  configure({ BASE_URL: product.url });
  const { workspaceId, apiKey, cookie } = await addMember(rig);
  const stacks = `${product.url}/api/v1/workspaces/${workspaceId}/stacks`;
  await post(`${product.url}/api/v1/stacks/preview`, apiKey, makeLockfile("npm", makePackages(10)));

  const file = makeLockfile("npm", packages);
  let [time, report] = [0, { stackId: 0, url: "" }];
  const wait = await longestWait(product, async () => {
    time = await seconds(async () => (report = await post(`${stacks}/from-files`, apiKey, file)));
  });
  figure("import", time, "s", { atMost });
  figure("  longest wait for another request meanwhile", wait, "ms");

  let laterWait = 0;
  const lookUps = await seconds(
    async () => (laterWait = await longestWait(product, () => finishWork(rig, product))),
  );
  const [{ found }] = await rig.query('SELECT COUNT("versionsBehind")::int AS found FROM "Dependency"');
  figure("until every look-up and advisory is in", lookUps, "s");
  figure("  longest wait for another request meanwhile", laterWait, "ms");
  figure("dependencies with a standing", found, "", { atLeast: size });
  figure("requests to npm", rig.npm.requests.length, "");
  figure("batch queries to OSV", rig.osv.batches().length, "", { atMost: Math.ceil(size / 500) });
  figure("the stack's page: p95", await pageP95(report.url, signedInBy(cookie)), "ms", {
    atMost: size > USUAL ? 500 : 150,
  });

  const times = [];
  for (const version of ["9.0.0", "9.1.0", "9.0.0"]) {
    for (let index = 0; index < size; index += 100) packages[index]!.version = version;
    const changed = makeLockfile("npm", packages);
    times.push(await seconds(() => post(`${stacks}/${report.stackId}/sync`, apiKey, changed)));
    await finishWork(rig, product);
  }
  figure("median sync with 1% changed", median(times), "s", { atMost });
  figure("peak memory", peakMemory(product), "MB");
  return time;
}

export async function stacks() {
  await withRig(previews);
  const usual = await withRig((rig) => importStack(rig, USUAL, 5));
  await withRig((rig) => importStack(rig, LARGE, 12 * usual));
}
