import { exec, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { Readable } from "node:stream";
import { promisify } from "node:util";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { makeLockfile, makePackages } from "@/e2e/support/lockfiles";
import { signedInBy } from "@/e2e/support/members";
import { temporaryFolder } from "@/e2e/support/product";
import { call } from "@/e2e/support/routes";
import {
  ada,
  ask,
  create,
  createBy,
  form,
  manifest,
  runs,
  settled,
  stack,
  stackId,
  useAda,
} from "@/e2e/support/stack-sync";
import { dependenciesOf } from "@/e2e/support/stacks";
import { API_KEY, npm, osv, useWorld } from "@/e2e/support/world";
import { filesIn } from "@/lib/api/stack-upload";
import { stackSyncCalls as calls } from "@/lib/api/v1/stack-sync";
import { stacksCalls } from "@/lib/api/v1/stacks";
import { fromNow, HOUR } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { inTurn, paced, READ_AT_ONCE } from "@/lib/platform/in-turn";
import { forgetSingletons } from "@/lib/platform/singleton";

useWorld({ GITHUB_TOKEN: "test-token" });
useAda();

const named = (filename) => ({ query: { filename } });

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

  test("gives up on a body that has stalled", async () => {
    const patience = new AbortController();
    const timeout = vi.spyOn(AbortSignal, "timeout").mockReturnValueOnce(patience.signal);
    onTestFinished(() => timeout.mockRestore());
    async function* stalled() {
      yield Buffer.from("{");
      patience.abort();
      await new Promise(() => {});
    }
    const request = new Request("http://localhost/", { method: "POST", duplex: "half", body: stalled() });
    await expect(filesIn(request)()).rejects.toThrow("more than 2 minutes");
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

  test("rests once parsing has had its share of the process, whoever sent the files", async () => {
    forgetSingletons("parsing");
    vi.useFakeTimers({ toFake: ["performance", "setTimeout"] });
    try {
      const starts = [];
      const parse = () => paced(() => (starts.push(performance.now()), vi.advanceTimersByTime(6000)));
      await Promise.all([parse(), parse()]);
      const rested = parse();
      await vi.runAllTimersAsync();
      await rested;
      expect(starts.map((at) => at - starts[0])).toEqual([0, 6000, 28_000]);
    } finally {
      vi.useRealTimers();
      forgetSingletons("parsing");
    }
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
      stackId,
      added: 2,
      changed: 1,
      removed: 1,
      total: 4,
      skipped: 1,
      private: 1,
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
    await createBy("createFromFiles", form({ "yarn.lock": whole }, scopes));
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
      await createBy("createFromFiles", form(files, { name: "Shop" }));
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
