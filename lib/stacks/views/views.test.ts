import { describe, expect, test } from "vitest";
import { createMember } from "@/e2e/support/members";
import { addStack, openFindings, syncOnly } from "@/e2e/support/stacks";
import { advance, npm, osv, useWorld } from "@/e2e/support/world";
import { runJobs } from "@/lib/jobs/run-jobs";
import { ago, DAY, fromNow, HOUR, MINUTE } from "@/lib/platform/clock";
import { dismissFinding } from "../findings/dismiss-finding";
import { listDependencies } from "./list-dependencies";
import { listStacks } from "./list-stacks";
import { viewStack } from "./view-stack";

useWorld();

async function checkAdvisories() {
  advance(HOUR);
  await runJobs(fromNow(MINUTE), "advisories");
}

async function open(dependencies, settings?) {
  const member = await createMember();
  const { actor, workspaceId } = member;
  const stackId = await addStack(member, dependencies, settings);
  const list = (query = {}) => listDependencies(actor, workspaceId, stackId, query);
  const names = async (query) => (await list(query)).items.map(({ name }) => name).join(" ");
  return { actor, workspaceId, stackId, list, names, view: () => viewStack(actor, workspaceId, stackId) };
}

/** Each history gives the days ago on which its versions came out. */
const HISTORIES = {
  ash: { "10.0.0": 50 },
  birch: { "9.1.0": 400, "9.1.1": 300, "9.1.2": 390, "9.1.3": 380 },
  cedar: { "1.2.0": 900, "11.0.0": 100 },
  elm: { "1.10.0": 200, "1.10.1": 150, "1.11.0": 100 },
};

async function openWood() {
  for (const [name, history] of Object.entries(HISTORIES)) {
    const pkg = npm.addPackage(name);
    for (const [version, days] of Object.entries(history)) pkg.publish(version, { at: ago(days * DAY) });
    if (name === "elm") pkg.deprecate("1.10.0", "Use oak.");
  }
  osv.publish({ package: "npm:birch", severity: "CRITICAL" });
  osv.publish({ package: "npm:birch", severity: "LOW" });
  for (let count = 0; count < 3; count++) osv.publish({ package: "npm:cedar", severity: "MODERATE" });
  const wood = await open(["ash@10.0.0", "~birch@9.1.0", "cedar@1.2.0", "elm@1.10.0", "~fir_x@2.0.0"]);
  await checkAdvisories();
  return wood;
}

test("each column sorts both ways, with what is not known last, and pages lose no row", async () => {
  const { list, names } = await openWood();
  const orders = {
    name: ["ash birch cedar elm fir_x", "fir_x elm cedar birch ash"],
    version: ["cedar elm fir_x birch ash", "ash birch fir_x elm cedar"],
    latest: ["elm birch ash cedar fir_x", "cedar ash birch elm fir_x"],
    versions: ["ash cedar elm birch fir_x", "birch elm cedar ash fir_x"],
    days: ["ash birch elm cedar fir_x", "cedar elm birch ash fir_x"],
    advisories: ["ash elm fir_x cedar birch", "birch cedar ash elm fir_x"],
    status: ["ash birch cedar fir_x elm", "elm ash birch cedar fir_x"],
    direct: ["birch fir_x ash cedar elm", "ash cedar elm birch fir_x"],
  };
  for (const [sort, expected] of Object.entries(orders))
    expect([sort, await names({ sort }), await names({ sort, order: "desc" })]).toEqual([sort, ...expected]);
  expect(await names({})).toBe("birch cedar elm ash fir_x");

  const pages = [await list({ limit: 2 })];
  while (pages.at(-1).next) pages.push(await list({ limit: 2, after: pages.at(-1).next }));
  expect(pages.map(({ items, matching }) => [matching, ...items.map(({ name }) => name)])).toEqual([
    [5, "birch", "cedar"],
    [5, "elm", "ash"],
    [5, "fir_x"],
  ]);
  for (const query of [{ sort: "id; --" }, { order: "up" }, { after: "-1" }, { q: "\0" }])
    await expect(list(query)).rejects.toMatchObject({ code: "invalid_input" });
});

test("each part of the summary filters the table, and a dismissed finding leaves both", async () => {
  const { actor, workspaceId, stackId, list, names, view } = await openWood();
  const { summary } = await view();
  expect(summary).toMatchObject({ total: 5, direct: 3, waiting: 0, checked: 5 });
  expect(summary.standing).toEqual({ current: 1, patch: 1, minor: 1, major: 1, unknown: 1 });
  expect(summary.findings).toMatchObject({ critical: 1, high: 0, moderate: 3, low: 1, other: 1 });
  expect((await listStacks(actor, workspaceId, {})).items).toMatchObject([{ id: stackId, summary }]);

  const filters = [
    ...Object.entries({ current: "ash", patch: "birch", minor: "elm", major: "cedar", unknown: "fir_x" }).map(
      ([standing, expected]) => [{ standing }, expected],
    ),
    ...Object.entries({ low: "birch", moderate: "cedar", other: "elm", high: "" }).map(
      ([severity, expected]) => [{ severity }, expected],
    ),
    [{ q: "IR" }, "birch fir_x"],
    [{ q: "_" }, "fir_x"],
    [{ q: "e", direct: "true", standing: "major" }, "cedar"],
    [{ direct: "false" }, "birch fir_x"],
    [{ source: "pypi" }, ""],
  ];
  for (const [query, expected] of filters) expect([query, await names(query)]).toEqual([query, expected]);

  const critical = (await openFindings(stackId)).find(({ severity }) => severity === "critical");
  await dismissFinding(actor, { workspaceId, stackId, findingId: critical.id }, { reason: "Not reachable." });
  expect((await view()).summary.findings.critical).toBe(0);
  expect(await names({ severity: "critical" })).toBe("");
  expect((await list()).items.slice(0, 2).map(({ advisories }) => advisories)).toMatchObject([
    { open: 3, dismissed: 0, gravest: "moderate" },
    { open: 1, dismissed: 1, gravest: "low" },
  ]);
});

describe("advisories that were not checked", () => {
  const reasons = async (list) =>
    Object.fromEntries((await list()).items.map(({ name, advisories }) => [name, advisories.notChecked]));

  test("say why, before the first check, after it and while OSV is down", async () => {
    const never = {
      "@acme/ui": "private",
      any: "noVersion",
      "acme/db": "notCovered",
      "acme/setup": "noVersion",
    };
    const given = ["ash@1.0.0", "@acme/ui@1.0.0", "any@", "docker:acme/db@16.1", "github:acme/setup@v4"];
    const { stackId, list, view } = await open(given, { privateScopes: ["@acme"] });
    expect(await reasons(list)).toEqual({ ...never, ash: "waiting" });

    await checkAdvisories();
    await syncOnly(stackId, [...given, "birch@1.0.0"]);
    expect(await reasons(list)).toEqual({ ...never, ash: null, birch: "waiting" });
    const { advisoriesCheckedAt, summary } = await view();
    expect([summary.checked, summary.notChecked]).toEqual([
      1,
      { private: 1, noVersion: 2, notCovered: 1, waiting: 1, unavailable: 0 },
    ]);

    const lift = osv.fail(503, { times: Infinity });
    await checkAdvisories();
    expect(await reasons(list)).toEqual({ ...never, ash: "unavailable", birch: "unavailable" });
    expect(await view()).toMatchObject({
      advisoriesCheckedAt,
      advisoriesError: expect.stringContaining("OSV"),
    });

    lift();
    await checkAdvisories();
    expect(await reasons(list)).toEqual({ ...never, ash: null, birch: null });
  });

  test("are only those that OSV refused, in a check that was otherwise whole", async () => {
    const { list } = await open(["ash@1.0.0", "birch@1.0.0"]);
    osv.fail(400, {
      times: Infinity,
      when: ({ queries }) => queries.some((query) => query.package.name === "ash"),
    });
    await checkAdvisories();
    expect(await reasons(list)).toEqual({ ash: "unavailable", birch: null });
  });
});
