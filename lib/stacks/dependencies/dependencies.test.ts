import { describe, expect, test } from "vitest";
import { AT_ONCE } from "@/e2e/support/advisories";
import { check } from "@/e2e/support/checks";
import { subscribeDestination } from "@/e2e/support/destinations";
import { createMember } from "@/e2e/support/members";
import { addPackage, checkAndSend } from "@/e2e/support/stack-news";
import { addStack, dependenciesOf, openFindings, sync, syncOnly } from "@/e2e/support/stacks";
import { advance, alerts, github, npm, projectRow, subjects, useWorld } from "@/e2e/support/world";
import { runJobs } from "@/lib/jobs/run-jobs";
import { DAY, fromNow, HOUR, MINUTE, msUntil, SECOND } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { changeStack, deleteStack } from "../edit-stack";
import { MOST_RATIONED } from "../limits";

useWorld({ GITHUB_TOKEN: "test-token" });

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

  test("an image on a private host is refused, which is not the same as missing", async () => {
    const stackId = await addStack(await createMember(), [`docker:${npm.url}/acme/app@1.0`]);
    expect(await dependenciesOf(stackId)).toMatchObject([{ lookUp: "refused" }]);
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
