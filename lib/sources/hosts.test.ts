// What every source whose host a user chooses must do.
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { startHosts } from "@/e2e/stand-ins/hosts";
import { check, listen, lookUp, owed, rowOf, times } from "@/e2e/support/checks";
import { addProject } from "@/e2e/support/host-adapters";
import {
  advance,
  alerts,
  follow,
  hosts as usual,
  operator,
  scan,
  useWorld,
  visitor,
} from "@/e2e/support/world";
import { DAY, fromNow, HOUR, MINUTE, SECOND } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { forgetSingletons } from "@/lib/platform/singleton";
import { previewProject } from "@/lib/projects/preview";
import { parseProjectName } from "@/lib/projects/project-name";
import { viewProject } from "@/lib/projects/view-project";
import { makeDue } from "@/lib/scanning/make-due";
import { createMeter } from "@/lib/scanning/meter";
import { scanDue } from "@/lib/scanning/scan-due";
import { viewPublicProject } from "@/lib/site/view-public-project";
import { subscribeOnPage } from "@/lib/subscriptions/subscribe";
import { findSource } from ".";

const standIns = await Promise.all([1, 2, 3].map(() => startHosts()));
const [own, other, forbidden] = standIns;

useWorld({
  GITHUB_TOKEN: "test-token",
  ALLOWED_PRIVATE_HOSTS: `${own.host},${other.host}`,
});
beforeEach(() => {
  for (const standIn of standIns) standIn.reset();
  forgetSingletons("registry-tokens");
});
afterAll(() => Promise.all(standIns.map((standIn) => standIn.close())));

const yesterday = () => fromNow(-DAY);

describe.each(Object.keys(addProject))("%s", (id) => {
  const add = (host, word) => ({
    ...addProject[id](host, `acme/${word}`),
    named: `${id}:${host.url}/${id === "feed" ? "feeds" : "acme"}/${word}`,
  });

  async function followed(word = "widget", host = own) {
    const project = add(host, word);
    project.publish("1.9.0", yesterday());
    await listen(project.named);
    return project;
  }

  test("tells each new version once, and an unchanged project costs one request", async () => {
    const { publish, named } = await followed();
    for (const version of ["1.10.0", "2.0.0-rc.1", "2.0.0"]) publish(version);
    await check();
    advance(2 * SECOND);
    publish("1.10.1");
    await check();
    own.requests.length = 0;
    await check();
    expect(own.requests).toHaveLength(1);
    expect(await owed()).toEqual(["1.10.0", "1.10.1", "2.0.0"]);
    // As a page's path gives it, with one slash of the two.
    const view = await viewProject(id, parseProjectName(named).name.replace("//", "/"), {});
    expect(view.latest).toBe("2.0.0");
    expect(view.releases.slice(0, 3)).toMatchObject([
      { tag: "1.10.1", bump: "patch", backport: true },
      { tag: "2.0.0", bump: "major" },
      { tag: "2.0.0-rc.1", prerelease: true },
    ]);
  });

  test("a bad reply fails its project alone, with the cause", async () => {
    const faults = [
      ["garbled", "garbled", "failing", /could not be read/],
      ["empty", { status: 200, json: "" }, "failing", /could not be read/],
      ["endless", "endless", "failing", /larger than 10 MB/],
      ["broken", 500, "failing", /answered 500/],
      ["missing", 404, "gone", /is not on/],
      ["astray", { status: 302, headers: { location: forbidden.url } }, "failing", /ALLOWED_PRIVATE_HOSTS/],
    ];
    const [good] = await Promise.all([["widget"], ...faults].map(([word]) => followed(word)));
    for (const [word, fault] of faults)
      own.fail(fault, { when: ({ path }) => path.includes(word), times: Infinity });
    good.publish("2.0.0");
    await check();
    expect(await owed()).toEqual(["2.0.0"]);
    for (const [word, , health, cause] of faults)
      expect(await rowOf(word)).toMatchObject({
        health,
        lastError: expect.stringMatching(cause),
        latestTag: "1.9.0",
      });
    expect(forbidden.requests).toEqual([]);
  });

  test("a private address is refused, and only followers and the operator see an allowed one", async () => {
    await expect(lookUp(add(forbidden, "widget").named)).rejects.toMatchObject({
      code: "address_refused",
      message: expect.stringContaining("ALLOWED_PRIVATE_HOSTS"),
    });
    expect(forbidden.requests).toEqual([]);

    const { named: project } = await followed();
    const { name } = parseProjectName(project);
    const refusal = { code: "needs_account" };
    await expect(previewProject(visitor(), { project })).rejects.toMatchObject(refusal);
    await expect(
      subscribeOnPage(visitor(), { project, email: "eve@example.com" }, "b"),
    ).rejects.toMatchObject(refusal);

    const { id: userId } = await db().user.create({ data: { createdAt: new Date() } });
    const user = { kind: "user", userId, email: null, isOperator: false };
    for (const actor of [visitor(), user])
      await expect(viewPublicProject(actor, id, name, {})).rejects.toMatchObject({ code: "not_found" });
    const workspace = await db().workspace.create({
      data: { name: "Ada's", createdAt: new Date(), members: { create: { userId, role: "owner" } } },
    });
    await db().destination.updateMany({ data: { workspaceId: workspace.id } });
    for (const actor of [operator, user])
      expect((await viewPublicProject(actor, id, name, {})).latest).toBe("1.9.0");
  });

  test("a 429 pauses that host alone, and loses nothing", async () => {
    (await followed()).publish("2.0.0");
    (await followed("gadget", other)).publish("3.0.0");
    own.fail({ retryAfter: 600 });
    await check();
    own.requests.length = 0;
    advance(5 * MINUTE);
    await check();
    expect([own.requests, await owed()]).toEqual([[], ["3.0.0"]]);
    advance(6 * MINUTE);
    await check();
    expect(await owed()).toEqual(["2.0.0", "3.0.0"]);
  });
});

test("a stalled host holds its own few lanes, and delays no other in this run or the next", async () => {
  const feed = other.addFeed("news").post("Old", { at: yesterday() });
  await listen(feed.url);
  await db().project.createMany({
    data: times(500, (index) => {
      const name = `${own.url}/feeds/${index}`;
      return { source: "feed", key: name, name, url: own.url, host: own.host, dueAt: yesterday() };
    }),
  });
  own.fail("stall", { times: 8 });
  own.fail({ retryAfter: 600 }, { times: Infinity });
  const runs = [];
  for (const count of [1, 2]) {
    feed.post(`News ${count}`);
    await makeDue();
    runs.push(scanDue(fromNow(MINUTE)));
    await expect.poll(() => db().event.count(), { timeout: 10_000 }).toBe(count);
  }
  await expect.poll(() => own.requests.length, { timeout: 10_000 }).toBe(8);
  own.dropHanging();
  await Promise.all(runs);
});

test("a tick sends one host's news while another is stalled", async () => {
  const [stalled, feed] = [own.addFeed("news"), other.addFeed("news")];
  for (const { url } of [stalled, feed]) await follow(url);
  own.fail("stall");
  // Its news comes after the tick has sent what was owed at its start.
  feed.post("News");
  other.latency = 500;
  const ticking = scan();
  await expect.poll(() => alerts().length, { timeout: 14_000 }).toBe(1);
  own.dropHanging();
  expect((await ticking).send.sent).toBe(1);
});

test("a host's check ends after three minutes, however many pages are left", async () => {
  own.addImage("acme/web").push("1.0.0");
  await listen(`docker:${own.url}/acme/web`);
  const slowly = () => (advance(4 * MINUTE), true);
  own.fail({ status: 200, headers: { link: '<?more>; rel="next"' }, body: { tags: [] } }, { when: slowly });
  await check();
  expect((await rowOf("web")).lastError).toContain("over 3 minutes");
});

describe.each(["gitlab", "gitea"])("%s's own", (id) => {
  const add = (path = "acme/widget") => usual.addRepo(path).release("v1.0.0", { at: yesterday() });

  test("pages deeper when the window is all new, past a bad item, and waits for what is not out", async () => {
    const repo = add();
    await listen(`${id}:acme/widget`);
    repo.release("v3.0.0", { at: fromNow(HOUR) }).release("v".repeat(300));
    times(45, (index) => repo.release(`v1.1.${index}`));
    await check();
    expect(await owed()).toHaveLength(45);
    expect((await viewPublicProject(visitor(), id, "acme/widget", {})).latest).toBe("v1.1.44");
    advance(2 * DAY);
    await check();
    expect(await owed()).toContain("v3.0.0");
  });

  test("follows tags where there are no releases, or the rule asks", async () => {
    const [bare, released] = [usual.addRepo("acme/bare").tag("v1.0.0"), add().tag("v0.9.0")];
    for (const name of ["bare", "widget"]) await listen(`${id}:acme/${name}`);
    await listen(`${id}:acme/widget`, "bob@example.com", { tags: true });
    await check();
    bare.tag("v1.1.0");
    released.tag("v2.0.0");
    await check();
    expect([await owed(), await owed("bob@example.com")]).toEqual([["v1.1.0"], ["v2.0.0"]]);
  });

  test.each([403, 404])("follows tags where releases are switched off and answer %i", async (status) => {
    const repo = Object.assign(usual.addRepo("acme/bare").tag("v1.0.0"), { releasesOff: status });
    await listen(`${id}:acme/bare`);
    repo.tag("v1.1.0");
    await check();
    expect(await owed()).toEqual(["v1.1.0"]);
    repo.isPrivate = true;
    await check();
    expect((await rowOf("bare")).health).toBe("gone");
  });

  test("the token goes to its own host alone, sees nothing private, and follows a rename by id", async () => {
    configure({ [`${id.toUpperCase()}_TOKEN`]: "secret" });
    const [repo, hidden] = [add(), add("acme/hidden")];
    own.addRepo("acme/own").release("v1.0.0");
    for (const name of ["acme/widget", "acme/hidden", `${own.url}/acme/own`]) await listen(`${id}:${name}`);
    hidden.release("v9.0.0").isPrivate = true;
    repo.release("v1.1.0").rename("acme/kit", { redirect: false });
    add().release("v5.0.0");
    await check();
    expect(await owed()).toEqual(["v1.1.0"]);
    expect([(await rowOf("kit")).health, (await rowOf("hidden")).health]).toEqual(["ok", "gone"]);
    expect(usual.requests.every(({ authorization }) => authorization === "Bearer secret")).toBe(true);
    expect(own.requests.some(({ authorization }) => authorization)).toBe(false);
  });

  test("needs no more of a release than its tag, and takes no unreadable list for an empty one", async () => {
    add();
    await listen(`${id}:acme/widget`);
    const serve = (body) =>
      usual.fail({ status: 200, body }, { when: ({ path }) => path.includes("/releases"), times: 2 });
    serve([{ tag_name: "v1.1.0" }, { tag_name: "v1.0.0" }]);
    await check();
    serve([{}, {}]);
    await check();
    expect([await owed(), (await rowOf("widget")).health]).toEqual([["v1.1.0"], "failing"]);
  });

  test("gives a package's version its notes and its commits", async () => {
    add().release("v1.1.0", { notes: "Faster." }).commits = ["Add a cache"];
    const [{ evidence }, meter] = [findSource(id), createMeter("visitor")];
    const query = {
      repository: "acme/widget",
      package: { name: "widget", directory: null },
      previous: "1.0.0",
    };
    expect(await evidence.find({ ...query, version: "1.1.0" }, meter)).toMatchObject({
      tag: "v1.1.0",
      previousTag: "v1.0.0",
      release: { notes: "Faster." },
    });
    expect(await evidence.find({ ...query, version: "1.2.0" }, meter)).toBeNull();
    const changes = await evidence.readChanges(
      { name: "acme/widget", base: "v1.0.0", head: "v1.1.0" },
      meter,
    );
    expect(changes).toEqual({ kind: "changes", commits: ["Add a cache"], files: ["src/main.c"] });
  });
});

test("a Gitea that gives fewer than a page at a time is read to the end", async () => {
  const repo = Object.assign(usual.addRepo("acme/bare").tag("v1.0.0"), { largestPage: 10 });
  await listen("gitea:acme/bare");
  times(29, (index) => repo.tag(`v1.1.${index}`));
  await check();
  expect(await owed()).toHaveLength(29);
  expect(await db().release.count({ where: { withdrawn: true } })).toBe(0);
});

test("two Giteas in folders of one host do not share their ids", async () => {
  own.addRepo("acme/widget").release("v1.0.0");
  for (const folder of ["one", "two"]) await lookUp(`gitea:${own.url}/${folder}/acme/widget`);
  expect(await db().project.count()).toBe(2);
});
