import { describe, expect, test } from "vitest";
import { AT_ONCE, check, flaw, imported, many, runDue, watched } from "@/e2e/support/advisories";
import { syncOnly } from "@/e2e/support/stacks";
import { advance, alerts, osv, subjects, useWorld } from "@/e2e/support/world";
import { DAY, MINUTE, msUntil, SECOND } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { changeStack, createStack, deleteStack } from "../edit-stack";
import { checkAdvisoriesNow } from "./check-now";
import { forgetUnusedAdvisories } from "./records";

useWorld();

/** Each batch moves the clock, through a fault that never applies. */
const takeTime = (ms) => osv.fail(500, { when: ({ queries }) => void (queries && advance(ms)) });

const idsOf = (findings) => findings.map(({ id }) => id).sort();
const fetched = () => osv.requests.flatMap(({ id }) => id ?? []);
const theJob = () => db().job.findFirst({ where: { kind: "advisories" } });

describe("asking", () => {
  test("5,000 packages take five batches and their further pages, over several steps", async () => {
    osv.pageSize = 2;
    for (const name of ["p0", "p4999"])
      for (const number of [1, 2, 3]) osv.publish({ id: `X-${name}-${number}`, package: `npm:${name}` });
    const stack = await imported(many(5000));
    takeTime(6 * SECOND);

    expect(await runDue()).toBeGreaterThan(7);
    expect(osv.batches().map(({ length }) => length)).toEqual([1000, 1000, 1000, 1000, 1000, 1, 1]);
    expect(await stack.open()).toHaveLength(6);
  });

  test("each ecosystem is asked in its own terms, and an action's ranges are judged here", async () => {
    const packages = ["pypi:Zope_Interface", "go:golang.org/x/net", "github:acme/deploy", "github:acme/lint"];
    for (const named of packages) osv.publish({ package: named, fixed: "4.2.1" });
    const stack = await watched([
      ...["pypi:Zope.Interface@4.0", "go:golang.org/x/net@v0.1.0", "docker:postgres@17.1", "unpinned@"],
      ...["github:acme/deploy@v4.2.0", "github:acme/deploy@v4.2.1", "github:acme/lint@v4"],
    ]);
    const asked = osv.batches()[0].map((query) => [query.package.name, query.version]);
    expect(asked).toEqual([
      ["zope-interface", "4.0"],
      ["golang.org/x/net", "0.1.0"],
      ["acme/deploy", undefined],
      ["acme/deploy", undefined],
    ]);
    expect((await stack.open()).map(({ versions, fixedIn }) => [...versions, fixedIn]).sort()).toEqual([
      ["4.0", "4.2.1"],
      ["v0.1.0", "v4.2.1"],
      ["v4.2.0", "v4.2.1"],
    ]);
  });

  test("a private name is never sent, though it became private while the check ran", async () => {
    osv.publish({ package: "npm:p0" });
    const stack = await imported([...many(1000), "@acme/ui@1.0.0", "secret@1.0.0"], {
      privateScopes: ["@acme"],
    });
    const lift = takeTime(11 * MINUTE);
    expect(await runDue()).toBe(1);
    lift();
    await changeStack(stack.actor, stack.workspaceId, stack.stackId, {
      privateScopes: ["@acme", "secret", "p0"],
    });
    await runDue();

    expect(JSON.stringify(osv.batches())).not.toMatch(/acme|secret/);
    expect(await stack.open()).toEqual([]);
    expect(await stack.row()).toMatchObject({ advisoriesCheckedAt: expect.any(Date) });
  });

  test("a check that is asked for in the middle of another follows it, once", async () => {
    const { actor, workspaceId, stackId, open } = await imported(["widget@1.0.0"]);
    const lift = takeTime(11 * MINUTE);
    expect(await runDue()).toBe(1);
    lift();
    flaw("X-1");
    await checkAdvisoriesNow(actor, workspaceId, stackId);
    await runDue();
    expect(idsOf(await open())).toEqual(["X-1"]);
    expect(osv.batches()).toHaveLength(2);
  });

  test("a record is fetched once for all stacks, again when it changes, and forgotten when unused", async () => {
    flaw("X-1");
    const { actor, workspaceId } = await watched(["widget@1.0.0"]);
    await syncOnly(await createStack(actor, workspaceId, { name: "API" }), ["widget@1.1.0"]);
    advance(8 * DAY);
    await check();
    expect((await forgetUnusedAdvisories()).count).toBe(0);
    expect(fetched()).toEqual(["X-1"]);

    flaw("X-1", { fixed: "1.0.1" });
    await check();
    expect(fetched()).toEqual(["X-1", "X-1"]);
    advance(8 * DAY);
    expect((await forgetUnusedAdvisories()).count).toBe(1);
  });

  test("it repeats every half hour, under QStash with a scheduled tick, and ends with its stack", async () => {
    const { actor, workspaceId, stackId } = await watched(["widget@1.0.0"]);
    advance(28 * MINUTE);
    expect(await runDue()).toBe(0);
    advance(2 * MINUTE);
    const keys = { QSTASH_CURRENT_SIGNING_KEY: "a", QSTASH_NEXT_SIGNING_KEY: "b" };
    configure({ QSTASH_TOKEN: "token", QSTASH_URL: osv.url, ...keys });
    expect(await runDue()).toBe(1);
    expect((await theJob()).dueAt % (10 * MINUTE)).toBe(0);

    await deleteStack(actor, workspaceId, stackId);
    await check();
    expect(await theJob()).toBeNull();
  });
});

describe("when OSV fails", () => {
  test("no bad answer resolves anything, and the waits grow up to half an hour", async () => {
    flaw("X-1");
    const stack = await watched(["gadget@1.0.0", "widget@1.0.0"]);
    const { advisoriesCheckedAt } = await stack.row();
    const waits = [];
    for (const fault of [503, 429, "drop", "garbled", "short", "empty"]) {
      osv.fail(fault);
      await check();
      expect(await stack.row()).toMatchObject({
        advisoriesCheckedAt,
        advisoriesError: expect.stringMatching(/^OSV/),
      });
      expect(await stack.open()).toHaveLength(1);
    }
    for (const failures of [5, 100]) {
      await db().job.updateMany({ where: { kind: "advisories" }, data: { cursor: { failures } } });
      osv.fail(503);
      await check();
      waits.push(Math.round(msUntil((await theJob()).dueAt) / MINUTE));
    }
    expect(waits).toEqual([2, 30]);

    advance(30 * MINUTE);
    await runDue();
    expect(await stack.row()).toMatchObject({ advisoriesError: null });
    expect(alerts()).toHaveLength(1);
  });

  test("an import that meets an outage is not checked, and has its summary afterwards", async () => {
    flaw("X-1");
    osv.fail(503, { when: ({ id }) => id });
    const stack = await watched(["widget@1.0.0"]);
    expect(await stack.row()).toMatchObject({
      advisoriesCheckedAt: null,
      advisoriesError: expect.any(String),
    });
    await check();
    expect(subjects()).toEqual([expect.stringContaining("Known advisories")]);
  });

  test("a record that cannot be read hides no other, and is told once, by its id if need be", async () => {
    const stack = await watched(["widget@1.0.0"], AT_ONCE);
    flaw("X-1", { aliases: ["Y-1"] });
    flaw("Y-1", { aliases: ["X-1"] });
    flaw("X-2", { aliases: ["Y-2"] });
    flaw("Y-2", { aliases: ["X-2"] });
    const lift = osv.fail("garbled", { times: Infinity, when: ({ id }) => id && id !== "X-1" });
    await check();
    expect(idsOf(await stack.open())).toEqual(["X-1"]);
    expect(await stack.row()).toMatchObject({
      advisoriesError: "OSV's record could not be read for X-2, Y-1 and Y-2.",
      advisoriesMissed: [expect.any(Number)],
    });

    for (let tries = 0; tries < 3; tries++) await check();
    expect(idsOf(await stack.open())).toEqual(["X-1", "X-2"]);
    lift();
    await check();
    expect(await stack.open()).toMatchObject([{ fixedIn: "2.0.0" }, { fixedIn: "2.0.0" }]);
    expect(await stack.row()).toMatchObject({ advisoriesError: null, advisoriesMissed: [] });
    expect(alerts()).toHaveLength(2);
  });

  test("a query that it refuses is left out alone, and keeps what was known of it", async () => {
    osv.publish({ id: "X-1", package: "npm:p5" });
    const stack = await watched(many(20));
    osv.publish({ id: "X-2", package: "npm:p6" });
    osv.fail(400, {
      times: Infinity,
      when: ({ queries }) => queries?.some((each) => each.package.name === "p5"),
    });
    await check();
    expect(idsOf(await stack.open())).toEqual(["X-1", "X-2"]);
    expect(await stack.row()).toMatchObject({
      advisoriesError: "OSV refused the query about p5.",
      advisoriesMissed: [expect.any(Number)],
    });

    osv.fail(400, { times: Infinity });
    await check();
    expect(await stack.row()).toMatchObject({ advisoriesError: "OSV answered with an error (400)." });
  });
});
