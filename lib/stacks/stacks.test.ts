import { describe, expect, test } from "vitest";
import { subscribeDestination } from "@/e2e/support/destinations";
import { createMember } from "@/e2e/support/members";
import { addStack, dependenciesOf, openFindings, sync, syncOnly } from "@/e2e/support/stacks";
import {
  advance,
  alerts,
  github,
  hosts,
  npm,
  projectRow,
  send,
  subjects,
  useWorld,
} from "@/e2e/support/world";
import { setPace } from "@/lib/pace/set-pace";
import { runJobs } from "@/lib/jobs/run-jobs";
import { ago, DAY, fromNow, HOUR, MINUTE, msUntil, SECOND } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { makeDue } from "@/lib/scanning/make-due";
import { scanDue } from "@/lib/scanning/scan-due";
import { changeStack, createStack, deleteStack } from "./edit-stack";
import { MOST_RATIONED } from "./limits";

useWorld({ GITHUB_TOKEN: "test-token" });

const AT_ONCE = { pace: { every: "release" } };

function addPackage(name, ...versions) {
  const added = npm.addPackage(name);
  versions.forEach((version, index) => added.publish(version, { at: ago((100 - 10 * index) * DAY) }));
  return added;
}

async function check() {
  await makeDue();
  await scanDue(fromNow(MINUTE));
}

/** Past the wait for notes. */
async function checkAndSend(wait = MINUTE) {
  await check();
  advance(wait);
  await send();
}

const followed = async () =>
  (await db().project.findMany({ where: { followedSince: { not: null } }, orderBy: { key: "asc" } })).map(
    ({ key }) => key,
  );

describe("syncing", () => {
  test("each dependency is looked up and measured, but a private one is asked of nobody", async () => {
    addPackage("widget", "4.2.1", "4.3.0", "5.0.0").publish("6.0.0-rc.1", { tag: "next" });
    addPackage("bolt", "1.0.0").deprecate("1.0.0", "Use nut.");
    const dependencies = [
      "widget@4.2.1",
      "~widget@5.0.0",
      "~bolt@1.0.0",
      "absent@1.0.0",
      "@acme/secret@1.0.0",
    ];
    const stackId = await addStack(await createMember(), dependencies, { privateScopes: ["@acme"] });

    expect(await dependenciesOf(stackId)).toMatchObject([
      { name: "@acme/secret", lookUp: "private", projectId: null },
      { name: "absent", lookUp: "missing", projectId: null },
      { name: "bolt", lookUp: "found", latest: "1.0.0", versionsBehind: 0, deprecated: true },
      { version: "4.2.1", latest: "5.0.0", bump: "major", versionsBehind: 2, daysBehind: 20 },
      { version: "5.0.0", latest: "5.0.0", bump: null, versionsBehind: 0, daysBehind: 0 },
    ]);
    expect(JSON.stringify(npm.requests)).not.toContain("secret");
    expect(await openFindings(stackId)).toMatchObject([{ name: "bolt", kind: "deprecated" }]);
    await checkAndSend(8 * DAY);
    expect(subjects()).toEqual([]);
  });

  test("what is followed comes and goes with the files, and what is followed by hand stays", async () => {
    for (const name of ["a", "b", "c", "d"]) addPackage(name, "1.0.0");
    const member = await createMember();
    await subscribeDestination(member.emailId, "npm:b", { bump: "major" });
    const byHand = await db().subscription.findMany();
    const stackId = await addStack(member, ["a@1.0.0", "b@1.0.0", "~c@1.0.0"]);
    expect(await followed()).toEqual(["a", "b", "c"]);
    expect(msUntil((await projectRow("c")).dueAt)).toBeGreaterThan(HOUR / 2);

    await sync(stackId, ["c@1.0.0", "d@1.0.0"]);
    expect(await followed()).toEqual(["b", "c", "d"]);
    expect(msUntil((await projectRow("c")).dueAt)).toBeLessThanOrEqual(2 * MINUTE);
    await expect(syncOnly(stackId, [])).rejects.toMatchObject({ code: "invalid_input" });
    expect(await dependenciesOf(stackId)).toHaveLength(2);

    await changeStack(member.actor, member.workspaceId, stackId, { privateScopes: ["d"] });
    expect(await followed()).toEqual(["b", "c"]);
    await deleteStack(member.actor, member.workspaceId, stackId);
    expect(await followed()).toEqual(["b"]);
    expect(await db().subscription.findMany()).toEqual(byHand);
  });

  test("too many actions are refused, and leave the stack as it was", async () => {
    const stackId = await addStack(await createMember(), ["absent@1.0.0"]);
    const actions = Array.from({ length: MOST_RATIONED + 1 }, (_, index) => `github:acme/a${index}@v1`);
    await expect(syncOnly(stackId, actions)).rejects.toThrow("at most 10,000 actions and images");
    expect(await dependenciesOf(stackId)).toMatchObject([{ name: "absent" }]);
  });

  test("a registry that is down holds up no other, and is asked again", async () => {
    addPackage("widget", "1.0.0");
    github.addRepo("acme/action").release("v1.0.0");
    const lift = npm.fail(503, { times: Infinity });
    const stackId = await addStack(await createMember(), ["widget@1.0.0", "~github:acme/action@v1"]);
    const states = async () => (await dependenciesOf(stackId)).map(({ lookUp }) => lookUp);
    expect(await states()).toEqual(["found", "waiting"]);

    async function after(wait) {
      advance(wait);
      await runJobs(fromNow(20 * SECOND), "stackLookUp");
    }
    for (let tries = 0; tries < 4; tries++) await after(MINUTE);
    expect(await states()).toEqual(["found", "failed"]);
    await after(MINUTE);
    lift();
    await after(HOUR);
    expect(await states()).toEqual(["found", "found"]);
    expect(await db().job.count({ where: { kind: "stackLookUp" } })).toBe(0);
  });
});

describe("releases", () => {
  test("by default the direct ones go in one weekly digest, measured from the version run", async () => {
    const widget = addPackage("widget", "3.0.0", "4.2.1", "5.0.0");
    const [gadget, inner] = ["gadget", "inner"].map((name) => addPackage(name, "1.0.0"));
    const member = await createMember();
    const stackId = await addStack(member, ["widget@4.2.1", "gadget@1.0.0", "~inner@1.0.0"]);
    widget.publish("3.0.1", { tag: "old" }).publish("5.0.1");
    gadget.publish("1.1.0");
    inner.publish("2.0.0");
    await check();
    const waiting = await db().delivery.findMany();
    expect(
      waiting.map(({ digest, dueAt }) => `${digest} ${dueAt.getUTCDay()} ${dueAt.getUTCHours()}`),
    ).toEqual(["week 1 9", "week 1 9"]);

    await checkAndSend(7 * DAY);
    expect(subjects()).toEqual(["Weekly digest for Web app: widget 5.0.1, gadget 1.1.0"]);
    const [{ text }] = alerts();
    expect(text).toContain("5.0.1 (major)");
    expect(text).toContain("You run 4.2.1 in Web app.");
    expect(text).toContain(
      `/dashboard/${member.workspaceId}/stacks/${stackId}/brief?package=npm%3Awidget&from=4.2.1`,
    );
    expect(text).toContain("you follow the stack Web app");
    expect(await dependenciesOf(stackId)).toContainEqual(
      expect.objectContaining({ name: "inner", latest: "2.0.0" }),
    );
  });

  test("one that comes between the sync and its look-up is told, whoever else has the package", async () => {
    const packages = ["a", "b"].map((name) => addPackage(name, "1.0.0", "1.1.0"));
    await addStack(await createMember("bob@example.com"), ["~a@1.0.0"]);
    const { actor, workspaceId } = await createMember();
    const stackId = await createStack(actor, workspaceId, { name: "Web app", ...AT_ONCE });
    await syncOnly(stackId, ["a@1.0.0", "b@1.0.0"]);
    advance(MINUTE);
    for (const each of packages) each.publish("2.0.0");
    advance(MINUTE);
    await check();
    await sync(stackId, ["a@1.0.0", "b@1.1.0"]);
    await checkAndSend();
    expect(subjects()).toEqual(["New releases for Web app: a 2.0.0, b 2.0.0"]);
  });

  test("a digest leaves out what the stack has upgraded to, or dropped, while it waited", async () => {
    const packages = ["a", "b", "c"].map((name) => addPackage(name, "1.0.0"));
    const stackId = await addStack(await createMember(), ["a@1.0.0", "b@1.0.0", "c@1.0.0"]);
    for (const each of packages) each.publish("1.1.0").publish("2.0.0");
    await check();
    await sync(stackId, ["a@2.0.0", "b@1.1.0"]);
    await checkAndSend(7 * DAY);
    expect(subjects()).toEqual(["Weekly digest for Web app: b 2.0.0"]);
    expect(alerts()[0].text).toMatch(/1 release of 1 project[^]*You run 1.1.0/);
  });

  test("an override takes the place of the rule, and new settings move what waits", async () => {
    const packages = ["@types/a", "@types/b", "plain", "inner"].map((name) => addPackage(name, "1.0.0"));
    const member = await createMember();
    const overrides = [
      { pattern: "@types/b", rule: { coolingDays: 3 } },
      { pattern: "@types/*", rule: { securityOnly: true } },
    ];
    const dependencies = ["@types/a@1.0.0", "@types/b@1.0.0", "plain@1.0.0", "~inner@1.0.0"];
    const stackId = await addStack(member, dependencies, {
      rule: { bump: "minor", indirect: true },
      overrides,
    });
    for (const each of packages) each.publish(each.name === "inner" ? "1.1.0" : "1.0.1");
    await check();

    await changeStack(member.actor, member.workspaceId, stackId, AT_ONCE);
    await send();
    expect(subjects()).toEqual(["New release: inner 1.1.0"]);
    advance(3 * DAY);
    await checkAndSend();
    expect(subjects().slice(1)).toEqual(["New release: @types/b 1.0.1"]);
  });

  test("a release that is also followed by hand, or by its repository, is heard once and when that asks", async () => {
    const repo = github.addRepo("acme/gadget");
    repo.release("v1.0.0");
    const widget = addPackage("widget", "1.0.0");
    const gadget = npm
      .addPackage("gadget", { repository: "https://github.com/acme/gadget" })
      .publish("1.0.0");
    const member = await createMember();
    for (const name of ["npm:widget", "acme/gadget"]) await subscribeDestination(member.emailId, name);
    await addStack(member, ["widget@1.0.0", "gadget@1.0.0"]);
    widget.publish("1.1.0");
    gadget.publish("2.0.0");
    await checkAndSend();
    repo.release("v2.0.0");
    await checkAndSend();
    const heard = ["New release: widget 1.1.0", "New release: acme/gadget v2.0.0"];
    expect(subjects()).toEqual(heard);
    expect(alerts()[0].text).toMatch(/You run 1.0.0 in Web app[^]*you subscribed to widget/);
    await checkAndSend(8 * DAY);
    expect(subjects()).toEqual(heard);
  });

  test("two stacks of one destination make one alert, which names both", async () => {
    const widget = addPackage("widget", "1.0.0", "2.0.0");
    const member = await createMember();
    await addStack(member, ["widget@2.0.0"], { name: "API" });
    await addStack(member, ["widget@1.0.0"], AT_ONCE);
    widget.publish("2.0.1");
    await checkAndSend();
    expect(alerts()[0].text).toMatch(/You run 1.0.0 in Web app and 2.0.0 in API[^]*major/);
    await checkAndSend(8 * DAY);
    expect(alerts()).toHaveLength(1);
  });

  test("an image on `latest` is watched by digest, and one on a version by the versions of its variant", async () => {
    const web = hosts.addImage("library/web").push(["1.0.0", "latest"], ago(DAY));
    const store = hosts.addImage("library/store").push(["17.1-alpine", "17-alpine", "17.1"], ago(DAY));
    const stackId = await addStack(
      await createMember(),
      ["docker:library/web@latest", "docker:library/store@17-alpine"],
      AT_ONCE,
    );
    await checkAndSend();
    store.push(["17.2-alpine", "17-alpine", "18.0"]);
    await checkAndSend();
    expect(subjects()).toEqual([]);

    web.push(["1.0.1", "latest"]);
    await checkAndSend();
    store.push("18.0-alpine");
    await checkAndSend();
    expect(subjects()).toEqual(["New release: library/web latest", "New release: library/store 18.0-alpine"]);
    expect(await dependenciesOf(stackId)).toMatchObject([
      { latest: "18.0-alpine", versionsBehind: 1 },
      { floating: true },
    ]);
  });

  test("a destination's quiet hours hold a stack's news, and its own digest does not", async () => {
    const widget = addPackage("widget", "1.0.0");
    const member = await createMember();
    advance(DAY - (Date.now() % DAY));
    await setPace(member.emailId, { every: "hour", quiet: { from: "23:00", to: "07:30" }, timeZone: "UTC" });
    await addStack(member, ["widget@1.0.0"], AT_ONCE);
    widget.publish("1.1.0");
    await checkAndSend();
    expect(subjects()).toEqual([]);
    await checkAndSend(7.5 * HOUR);
    widget.publish("1.2.0");
    await checkAndSend();
    expect(subjects()).toEqual(["New release: widget 1.1.0", "New release: widget 1.2.0"]);
  });
});

describe("the version that is run", () => {
  test("is told once when it is withdrawn or deprecated, direct or not", async () => {
    const [widget, inner] = ["widget", "inner"].map((name) => addPackage(name, "1.0.0", "1.1.0"));
    const stackId = await addStack(await createMember(), ["widget@1.0.0", "~inner@1.0.0"], AT_ONCE);
    inner.unpublish("1.0.0");
    await checkAndSend();
    widget.deprecate("1.0.0", "It <leaks>.");
    await checkAndSend();
    expect(subjects()).toEqual(["inner 1.0.0 was withdrawn", "widget 1.0.0 was deprecated"]);
    expect(alerts()[1].html).toContain("Its publisher says: It &lt;leaks&gt;. You run 1.0.0 in Web app.");

    widget.deprecate("1.0.0", "");
    await checkAndSend();
    expect(await openFindings(stackId)).toMatchObject([{ kind: "withdrawn" }]);
    widget.deprecate("1.0.0", "Again.");
    await checkAndSend();
    expect(await openFindings(stackId)).toHaveLength(2);
    expect(subjects()).toHaveLength(2);
  });

  test("is told when a deprecation that it was imported with is lifted and comes back", async () => {
    const widget = addPackage("widget", "1.0.0", "1.1.0").deprecate("1.0.0", "Old.");
    await addStack(await createMember(), ["widget@1.0.0+local"], AT_ONCE);
    for (const message of ["", "Unsafe."]) {
      widget.deprecate("1.0.0", message);
      await checkAndSend();
    }
    expect(subjects()).toEqual(["widget 1.0.0+local was deprecated"]);
  });

  test("under `security only` a withdrawal is told, and neither a release nor a deprecation", async () => {
    const [a, b] = ["a", "b"].map((name) => addPackage(name, "1.0.0", "1.1.0"));
    await addStack(await createMember(), ["a@1.0.0", "b@1.0.0"], {
      ...AT_ONCE,
      rule: { securityOnly: true },
    });
    a.deprecate("1.0.0", "Old.").publish("2.0.0");
    b.unpublish("1.0.0");
    await checkAndSend();
    expect(subjects()).toEqual(["b 1.0.0 was withdrawn"]);
  });

  test("is no longer told of once the stack has left it", async () => {
    const widget = addPackage("widget", "1.0.0", "1.1.0");
    const stackId = await addStack(await createMember(), ["widget@1.0.0"]);
    widget.deprecate("1.0.0", "Old.");
    await check();
    expect(await db().delivery.count({ where: { status: "queued" } })).toBe(1);
    await sync(stackId, ["widget@1.1.0"]);
    await checkAndSend(8 * DAY);
    expect([subjects(), await openFindings(stackId)]).toEqual([[], []]);
  });
});
