import { exec, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { Readable } from "node:stream";
import { promisify } from "node:util";
import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { makeLockfile, makePackages } from "@/e2e/support/lockfiles";
import { createMember, signedInBy } from "@/e2e/support/members";
import { temporaryFolder } from "@/e2e/support/product";
import { call } from "@/e2e/support/routes";
import { dependenciesOf } from "@/e2e/support/stacks";
import { advance, API_KEY, github, npm, osv, scan, useWorld } from "@/e2e/support/world";
import { stackSyncCalls as calls } from "@/lib/api/v1/stack-sync";
import { stacksCalls } from "@/lib/api/v1/stacks";
import { runJobs } from "@/lib/jobs/run-jobs";
import { DAY, fromNow, HOUR, MINUTE, SECOND, sleep } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { isUnderWay } from "@/lib/platform/shared-run";
import { forgetRepositoryFiles } from "./ask-github";
import { inTurn, READ_AT_ONCE } from "./in-turn";

useWorld({ GITHUB_TOKEN: "test-token" });

let ada, stackId;
beforeEach(async () => void (ada = await createMember()));

async function settled() {
  while (isUnderWay("background:work") || isUnderWay("background:jobs:stackLookUp")) await sleep(1);
}

/** As Ada, on her stack. It waits out the work that the call starts. */
async function ask(name, body?, options = {}) {
  const { handler, method } = calls[name];
  const params = { workspaceId: ada.workspaceId, stackId };
  const reply = await call(handler, {
    method: method.toUpperCase(),
    params,
    body,
    headers: signedInBy(ada.cookie),
    ...options,
  });
  await settled();
  return reply;
}

const manifest = (dependencies) => JSON.stringify({ dependencies }, null, 2);
const named = (filename) => ({ query: { filename } });

function form(files, settings?) {
  const data = new FormData();
  for (const [path, text] of Object.entries(files)) data.append("file", new Blob([text]), path);
  if (settings) data.append("settings", JSON.stringify(settings));
  return data;
}

async function create(dependencies, settings = {}) {
  const files = { "package.json": manifest(dependencies) };
  const { body } = await ask("createFromFiles", form(files, { name: "Shop", ...settings }));
  stackId = body.stackId;
  return body;
}

const stack = () => db().stack.findUniqueOrThrow({ where: { id: stackId } });
const runs = async () => (await dependenciesOf(stackId)).map(({ name, version }) => `${name}@${version}`);

/** Sends a body that never ends, and says how many megabytes of it were taken. */
async function sendEndless(headers) {
  let taken = 0;
  const chunk = Buffer.alloc(2 ** 20);
  const body = new ReadableStream({ pull: (to) => void (taken++, to.enqueue(chunk)) }, { highWaterMark: 0 });
  const request = new Request("http://localhost/", { method: "POST", duplex: "half", headers, body });
  return { status: (await calls.preview.handler(request, { params: {} })).status, taken };
}

describe("a preview", () => {
  test("reads the body whatever its type, for every known caller, and neither stores nor asks", async () => {
    const file = manifest({ left: "^1.2.0", right: "*", own: "workspace:*" });
    for (const caller of [{ "x-api-key": API_KEY }, { "x-api-key": ada.apiKey }, signedInBy(ada.cookie)]) {
      const headers = { ...caller, "content-type": "application/x-www-form-urlencoded" };
      expect((await ask("preview", file, { ...named("package.json"), headers })).body).toEqual({
        dependencies: [
          { source: "npm", name: "left", version: "1.2.0", direct: true },
          { source: "npm", name: "right", version: null, direct: true },
        ],
        skipped: [{ name: "own", reason: expect.stringContaining("workspace") }],
        files: [{ path: "package.json", kind: "package.json" }],
      });
    }
    expect([await db().stack.count(), await db().project.count()]).toEqual([0, 0]);
    expect([...npm.requests, ...osv.requests]).toEqual([]);
    expect((await ask("preview", "{}", named("package.json"))).body.dependencies).toEqual([]);
  });

  test("takes several files with their folders, and names the one at fault", async () => {
    const files = { "web/package.json": manifest({ left: "1.0.0" }), "api/package.json": "{}" };
    expect((await ask("preview", form(files))).body.files.map(({ path }) => path)).toEqual(
      Object.keys(files),
    );
    expect(await ask("preview", form({ ...files, "api/package.json": '{\n"a": 1,\n]' }))).toMatchObject({
      status: 400,
      body: { error: expect.stringMatching(/^api\/package.json, line 3: /) },
    });
  });

  test("refuses a form that is cut short, has text for a file, or has too many", async () => {
    const whole = new Response(form({ "package.json": "{}", "web/package.json": "{}" }));
    const headers = { "x-api-key": API_KEY, "content-type": whole.headers.get("content-type") };
    expect((await ask("preview", (await whole.text()).slice(0, -20), { headers })).body.error).toMatch(
      /cut short/,
    );
    const text = new FormData();
    text.append("f", "package.json");
    expect((await ask("preview", text)).body.error).toContain("-F f=@PATH");
    const many = { ...headers, "content-type": "multipart/form-data; boundary=b" };
    expect((await ask("preview", "--b\r\n".repeat(2003), { headers: many })).status).toBe(413);
  });

  test("reads nothing of a stranger's body or one that says it is too large, and stops at the limit", async () => {
    const known = { "x-api-key": API_KEY };
    expect(await sendEndless({})).toEqual({ status: 401, taken: 0 });
    expect(await sendEndless({ ...known, "content-length": "70000000" })).toEqual({ status: 413, taken: 0 });
    const { status, taken } = await sendEndless(known);
    expect([status, taken < 70]).toEqual([413, true]);
  });

  test("is throttled", async () => {
    await db().throttle.create({
      data: { key: `read-stack:user ${ada.user.id}`, fullAt: fromNow(2 * HOUR) },
    });
    expect(await sendEndless(signedInBy(ada.cookie))).toEqual({ status: 429, taken: 0 });
  });

  test("waits its turn: a few at once, and one for each caller", async () => {
    const started = [];
    let release;
    const held = new Promise((resolve) => (release = resolve));
    const reads = [..."aabcde"].map((caller) => inTurn(caller, () => (started.push(caller), held)));
    await new Promise(setImmediate);
    expect(started).toEqual([..."abcde"].slice(0, READ_AT_ONCE));
    release();
    await Promise.all(reads);
    expect(started.toSorted()).toEqual([..."aabcde"]);
  });
});

describe("an upload", () => {
  test("replaces the dependencies as its preview said, and starts the look-ups", async () => {
    npm.addPackage("new").publish("1.0.0");
    await create({ kept: "1.0.0", moved: "1.0.0", gone: "1.0.0" }, { privateScopes: ["@acme/*"] });
    const file = manifest({ kept: "1.0.0", moved: "2.0.0", new: "1.0.0", "@acme/ui": "*", own: "file:own" });
    expect((await ask("previewSync", file)).body.changes).toEqual({
      added: [
        { source: "npm", name: "new", version: "1.0.0" },
        { source: "npm", name: "@acme/ui", version: null },
      ],
      changed: [{ source: "npm", name: "moved", from: "1.0.0", to: "2.0.0" }],
      removed: [{ source: "npm", name: "gone", version: "1.0.0" }],
    });
    expect(await runs()).toEqual(["gone@1.0.0", "kept@1.0.0", "moved@1.0.0"]);

    expect((await ask("sync", file)).body).toEqual({
      message: "Shop: 2 added, 1 changed version, 1 removed. 4 in total, 1 private, 1 skipped.",
      ...{ stackId, added: 2, changed: 1, removed: 1, total: 4, skipped: 1, private: 1 },
      url: `http://localhost:3000/dashboard/${ada.workspaceId}/stacks/${stackId}`,
    });
    expect(await dependenciesOf(stackId)).toContainEqual(
      expect.objectContaining({ name: "new", lookUp: "found" }),
    );
    expect(JSON.stringify([npm.requests, osv.requests])).not.toContain("acme");
  });

  test("that is empty, broken, or has a file cut short leaves the stack as it was", async () => {
    await create({ kept: "1.0.0" });
    const good = { "package.json": manifest({ other: "1.0.0" }) };
    for (const [files, cause] of [
      [{ "package.json": "{}" }, "no dependency"],
      [{ ...good, "package-lock.json": '{"lockfileVersion": 3, "pack' }, "package-lock.json, line 1"],
      [{ ...good, "yarn.lock": "\n" }, "yarn.lock: The file is empty"],
      [{ "yarn.lock": '# yarn lockfile v1\n\nleft@^1.0.0:\n  version "1.0.0"\n  res' }, "cut short"],
    ])
      expect(await ask("sync", form(files))).toMatchObject({
        status: 400,
        body: { error: expect.stringContaining(cause) },
      });
    expect([await runs(), (await stack()).syncError]).toEqual([["kept@1.0.0"], null]);
  });

  test("makes a stack only if its files are good", async () => {
    const query = { name: "Shop", filename: "package.json" };
    for (const file of ["{}", "{"]) expect((await ask("createFromFiles", file, { query })).status).toBe(400);
    expect([await db().stack.count(), await db().subscription.count()]).toEqual([0, 0]);
    expect((await ask("createFromFiles", manifest({ left: "1.0.0" }), { query })).body.total).toBe(1);
  });
});

describe("a stack's key", () => {
  const byKey = (key, body, query?) => ask("syncByKey", body, { headers: { "x-api-key": key }, query });

  test("syncs its stack and does nothing else, until it is replaced or removed", async () => {
    await create({ left: "1.0.0" });
    const file = manifest({ left: "2.0.0" });
    expect((await ask("makeKey", undefined, { headers: { "x-api-key": ada.apiKey } })).status).toBe(403);
    const { key } = (await ask("makeKey")).body;
    expect((await byKey(key, file)).body.changed).toBe(1);
    expect((await stack()).syncedBy).toBe("key");

    const options = { headers: { "x-api-key": key }, params: { workspaceId: ada.workspaceId, stackId } };
    for (const name of ["preview", "sync", "makeKey"])
      expect((await ask(name, file, options)).status).toBe(401);
    expect((await call(stacksCalls.view.handler, options)).status).toBe(401);

    const next = (await ask("makeKey")).body.key;
    for (const other of [key, ada.apiKey, API_KEY, ""]) expect((await byKey(other, file)).status).toBe(401);
    expect((await byKey(next, file)).status).toBe(200);
    await ask("removeKey");
    expect((await byKey(next, file)).status).toBe(401);
    await db().member.updateMany({ data: { role: "member" } });
    expect((await ask("makeKey")).status).toBe(403);
  });

  test("does not remove most of a stack unasked, and notes why until a sync succeeds", async () => {
    const whole = makeLockfile("yarn classic", makePackages(30)).bytes.toString();
    const scopes = { name: "Shop", privateScopes: ["*"] };
    ({ stackId } = (await ask("createFromFiles", form({ "yarn.lock": whole }, scopes))).body);
    const { key } = (await ask("makeKey")).body;
    const few = manifest({ left: "1.0.0" });
    expect((await byKey(key, few)).status).toBe(400);
    expect([(await runs()).length, (await stack()).syncError]).toEqual([
      30,
      expect.stringContaining("30 of 30"),
    ]);
    expect((await byKey(key, few, { shrink: "true" })).body.removed).toBe(30);
    expect((await stack()).syncError).toBeNull();
  });

  test.skipIf(spawnSync("curl", ["-V"]).error)(
    "comes with a line that curl runs, and that fails on an error",
    async () => {
      const server = createServer(async (given, response) => {
        const init = { method: "POST", headers: given.headers, body: Readable.toWeb(given), duplex: "half" };
        const reply = await calls.syncByKey.handler(new Request(`http://localhost${given.url}`, init), {});
        response.writeHead(reply.status).end(await reply.text());
      }).listen(0, "127.0.0.1");
      onTestFinished(() => void server.close());
      await once(server, "listening");

      const files = { "package.json": manifest({ left: "1.0.0" }), "it's; a, $(b)/package.json": "{}" };
      ({ stackId } = (await ask("createFromFiles", form(files, { name: "Shop" }))).body);
      const { key, command } = (await ask("makeKey")).body;
      const cwd = temporaryFolder();
      async function run(changed) {
        for (const [path, text] of Object.entries({ ...files, ...changed })) {
          mkdirSync(dirname(join(cwd, path)), { recursive: true });
          writeFileSync(join(cwd, path), text);
        }
        const line = command.replace("localhost:3000", `127.0.0.1:${server.address().port}`);
        return promisify(exec)(line, { cwd, env: { PATH: process.env.PATH, SHIPBELL_KEY: key } }).finally(
          settled,
        );
      }
      expect(command).not.toContain(key);
      expect((await run({ "package.json": manifest({ left: "2.0.0" }) })).stdout).toContain(
        "1 changed version",
      );
      expect((await stack()).files.map(({ path }) => path)).toEqual(Object.keys(files));
      await expect(run({ "package.json": "{" })).rejects.toMatchObject({
        code: 22,
        stdout: expect.stringContaining("package.json, line 1"),
      });
    },
  );
});

describe("a repository", () => {
  const SHOP = {
    "package.json": manifest({ left: "1.0.0" }),
    "web/package.json": manifest({ right: "1.0.0" }),
  };
  const choice = { repository: "https://github.com/acme/shop/tree/main" };

  async function connect(files = SHOP) {
    const repo = github.addRepo("Acme/Shop").push(files);
    ({ stackId } = (await ask("createFromRepository", { name: "Shop", ...choice })).body);
    return repo;
  }

  /** The statuses of the requests that the next check makes. */
  async function check(after = HOUR) {
    github.requests.length = 0;
    advance(after);
    await runJobs(fromNow(20 * SECOND), "stackRepository");
    return github.requests.map(({ status }) => status);
  }

  test("is previewed without what is not run, and its files are fetched once", async () => {
    const other = manifest({ other: "1.0.0" });
    const repo = github.addRepo("Acme/Shop").push({
      ...SHOP,
      ...{ "examples/a/package.json": other, "test/fixtures/package.json": other, "docs/package.json": "{{" },
      "big/package.json": manifest({ big: "1.0.0" }) + "\n".padEnd(100).repeat(11_000),
    });
    repo.links.set("app/package.json", "../package.json");
    repo.submodules.add("theme");
    const { body } = await ask("previewRepository", choice);
    expect([body.repository, body.dependencies.map(({ name }) => name)]).toEqual([
      "Acme/Shop",
      ["big", "left", "right"],
    ]);
    expect(body.skipped).toEqual([
      { name: "app/package.json", reason: expect.stringContaining("symbolic link") },
      { name: "examples/", reason: expect.stringContaining("Examples") },
      { name: "theme", reason: expect.stringContaining("submodule") },
      { name: "docs/package.json", reason: expect.stringContaining("line 1") },
    ]);
    expect([npm.requests, await db().stack.count()]).toEqual([[], 0]);

    github.requests.length = 0;
    await ask("previewRepository", choice);
    expect(github.requests.filter(({ path }) => path.includes("/blobs/"))).toHaveLength(1);
    advance(91 * DAY);
    expect(await forgetRepositoryFiles()).toBe(3);
  });

  test("costs one conditional request until it changes, and follows a rename", async () => {
    const repo = await connect();
    expect(await check(50 * MINUTE)).toEqual([]);
    expect(await check()).toEqual([304]);
    repo.stars++;
    expect(await check()).toEqual([200, 304]);
    repo.push({ "README.md": "Hello" });
    expect(await check()).toEqual([200, 200]);

    repo.push({ "web/package.json": manifest({ right: "2.0.0" }) }).rename("Acme/Store");
    github.addRepo("Acme/Shop").push({ "package.json": manifest({ impostor: "1.0.0" }) });
    expect(await check()).toEqual([200, 200, 200]);
    expect([await runs(), (await stack()).repository]).toEqual([["left@1.0.0", "right@2.0.0"], "Acme/Store"]);

    repo.push({ "web/package.json": null });
    await scan();
    expect(await runs()).toEqual(["left@1.0.0"]);
    repo.push({ "package.json": manifest({ left: "3.0.0" }) });
    expect((await ask("syncRepository")).body.changed).toBe(1);
  });

  test("that is private answers as a missing one, also if it turns so later", async () => {
    const missing = await ask("previewRepository", choice);
    const repo = github.addRepo("Acme/Shop", { private: true }).push(SHOP);
    expect(await ask("previewRepository", choice)).toMatchObject({ status: 404, body: missing.body });
    expect((await ask("createFromRepository", { name: "Shop", ...choice })).status).toBe(404);
    expect(await db().stack.count()).toBe(0);

    repo.private = false;
    ({ stackId } = (await ask("createFromRepository", { name: "Shop", ...choice })).body);
    repo.private = true;
    repo.push({ "package.json": manifest({ secret: "1.0.0" }) }).rename("Acme/Secret");
    await check();
    expect(await stack()).toMatchObject({ repository: "Acme/Shop", syncError: missing.body.error });
    expect((await ask("syncRepository")).body).toEqual(missing.body);
    expect(await runs()).toEqual(["left@1.0.0", "right@1.0.0"]);
    repo.private = false;
    await check();
    expect([await runs(), (await stack()).syncError]).toEqual([["right@1.0.0", "secret@1.0.0"], null]);
  });

  test("keeps what a broken file last said, and goes on with the others", async () => {
    const repo = await connect();
    await db().repositoryFile.deleteMany();
    repo.push({ "web/package.json": "<<<<<<< HEAD\n", "package.json": manifest({ left: "2.0.0" }) });
    await check();
    expect(await check()).toEqual([304]);
    expect(await runs()).toEqual(["left@2.0.0", "right@1.0.0"]);
    expect((await stack()).syncError).toMatch(/^web\/package.json, line 1: .*last readable version/);

    repo.push({ "web/package.json": null, "package.json": "{}" });
    await check();
    expect(await check()).toEqual([304]);
    expect([(await runs()).length, (await stack()).syncError]).toEqual([
      2,
      expect.stringContaining("no dependency"),
    ]);
    repo.push(SHOP);
    await check();
    expect([await runs(), (await stack()).syncError]).toEqual([["left@1.0.0", "right@1.0.0"], null]);
  });

  test("is searched folder by folder where its tree is cut short, within limits", async () => {
    const repo = github.addRepo("Acme/Shop");
    expect((await ask("previewRepository", choice)).body.error).toContain("no manifest");
    repo.push({
      ...SHOP,
      "a/1": "",
      "a/2": "",
      "a/b/3": "",
      "a/b/4": "",
      "node_modules/x/package.json": "{}",
    });
    repo.treeLimit = 4;
    expect((await ask("previewRepository", choice)).body.dependencies).toHaveLength(2);
    repo.treeLimit = 3;
    expect((await ask("previewRepository", choice)).body.error).toContain("too many files");
    repo.treeLimit = Infinity;
    repo.push(Object.fromEntries(Array.from({ length: 499 }, (_, index) => [`${index}/package.json`, "{}"])));
    expect((await ask("previewRepository", choice)).body.error).toContain("more than 500 manifests");
  });

  test("without a token, leaves the scans' half of the quota, and goes on when there is more", async () => {
    configure({ GITHUB_TOKEN: undefined });
    const repo = await connect();
    const more = Array.from({ length: 40 }, (_, index) => [
      `${index}/package.json`,
      manifest({ left: `2.${index}.0` }),
    ]);
    repo.push(Object.fromEntries(more));
    expect(await check(5 * HOUR)).toEqual([]);
    await check();
    expect([github.quota.anonymous.remaining, (await runs()).length]).toEqual([27, 2]);
    expect((await stack()).syncError).toContain("rate limit");
    expect((await ask("syncRepository")).headers.get("retry-after")).toMatch(/^3[56]\d\d$/);
    expect(await check(HOUR + MINUTE)).toHaveLength(11);
    expect([(await runs()).length, (await stack()).syncError]).toEqual([42, null]);
  });

  test("rides out an outage, and says so if it lasts", async () => {
    await connect();
    const lift = github.fail(500, { times: Infinity });
    await check();
    expect((await stack()).syncError).toBeNull();
    await db().job.updateMany({ where: { kind: "stackRepository" }, data: { failures: 6 } });
    await check();
    expect((await stack()).syncError).toContain("cannot be reached");
    lift();
    await check();
    expect((await stack()).syncError).toBeNull();
  });

  test("takes the place of uploads until it is cleared", async () => {
    await create({ left: "0.1.0" });
    const { key } = (await ask("makeKey")).body;
    github.addRepo("Acme/Shop").push(SHOP);
    expect((await ask("setRepository", { repository: "not a name" })).status).toBe(400);
    expect((await ask("previewRepositorySync", choice)).body.changes.changed).toHaveLength(1);
    expect((await ask("setRepository", choice)).body).toMatchObject({ added: 1, changed: 1 });

    const file = manifest({ left: "5.0.0" });
    for (const reply of [
      await ask("sync", file),
      await ask("syncByKey", file, { headers: { "x-api-key": key } }),
    ])
      expect(reply).toMatchObject({ status: 400, body: { error: expect.stringContaining("Acme/Shop") } });
    await ask("clearRepository");
    expect([await check(), await runs()]).toEqual([[], ["left@1.0.0", "right@1.0.0"]]);
    expect((await ask("sync", file)).status).toBe(200);
  });
});
