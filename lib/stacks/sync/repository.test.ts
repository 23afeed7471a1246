import { describe, expect, test } from "vitest";
import { ask, create, createBy, manifest, runs, stack, useAda } from "@/e2e/support/stack-sync";
import { advance, github, npm, scan, useWorld } from "@/e2e/support/world";
import { runJobs } from "@/lib/jobs/run-jobs";
import { DAY, fromNow, HOUR, MINUTE, SECOND } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { forgetRepositoryFiles } from "./ask-github";

useWorld({ GITHUB_TOKEN: "test-token" });
useAda();

describe("a repository", () => {
  const SHOP = {
    "package.json": manifest({ left: "1.0.0" }),
    "web/package.json": manifest({ right: "1.0.0" }),
  };
  const choice = { repository: "https://github.com/acme/shop/tree/main" };

  async function connect(files = SHOP) {
    const repo = github.addRepo("Acme/Shop").push(files);
    await createBy("createFromRepository", { name: "Shop", ...choice });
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
      "examples/a/package.json": other,
      "test/fixtures/package.json": other,
      "docs/package.json": "{{",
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
    await createBy("createFromRepository", { name: "Shop", ...choice });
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
