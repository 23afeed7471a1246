import { describe, expect, test } from "vitest";
import { createMember } from "@/e2e/support/members";
import { call } from "@/e2e/support/routes";
import { openFindings, syncOnly } from "@/e2e/support/stacks";
import { advance, alerts, npm, osv, scan, send, subjects, useWorld } from "@/e2e/support/world";
import { findingsCalls } from "@/lib/api/v1/findings";
import { runJobs } from "@/lib/jobs/run-jobs";
import { rangesOf } from "@/lib/osv/ranges";
import { readRecord } from "@/lib/osv/record";
import { DAY, fromNow, MINUTE, msUntil, SECOND } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { changeStack, createStack, deleteStack } from "../edit-stack";
import { dismissFinding, undoDismissal } from "../findings/dismiss-finding";
import { listFindings } from "../findings/list-findings";
import { checkAdvisoriesNow, CHECKS, makeAdvisoriesDue } from "./check-now";
import { forgetUnusedAdvisories } from "./records";

useWorld();

const runDue = () => runJobs(fromNow(10 * MINUTE), "advisories");

async function check() {
  await makeAdvisoriesDue();
  await runDue();
  await send();
}

async function afterAWeek() {
  advance(7 * DAY + MINUTE);
  await send();
}

/** A stack that has not been checked yet. */
async function imported(dependencies, settings = {}) {
  const member = await createMember();
  const stackId = await createStack(member.actor, member.workspaceId, { name: "Web app", ...settings });
  await syncOnly(stackId, dependencies);
  return {
    ...member,
    stackId,
    row: () => db().stack.findUniqueOrThrow({ where: { id: stackId } }),
    open: async () => (await openFindings(stackId)).map(({ detail, versions }) => ({ ...detail, versions })),
    list: (query = {}) => listFindings(member.actor, member.workspaceId, stackId, query),
  };
}

async function watched(dependencies, settings = {}) {
  const stack = await imported(dependencies, settings);
  await check();
  return stack;
}

/** Each batch moves the clock, through a fault that never applies. */
const takeTime = (ms) => osv.fail(500, { when: ({ queries }) => void (queries && advance(ms)) });

const AT_ONCE = { pace: { every: "release" } };
const many = (count) => Array.from({ length: count }, (_, index) => `~p${index}@1.0.0`);
const idsOf = (findings) => findings.map(({ id }) => id).sort();
const fetched = () => osv.requests.flatMap(({ id }) => id ?? []);
const mailsOf = (id) => alerts().filter(({ text }) => text.includes(id));
const theJob = () => db().job.findFirst({ where: { kind: "advisories" } });
const flaw = (id, more = {}) => osv.publish({ id, package: "npm:widget", fixed: "2.0.0", ...more });

describe("a record", () => {
  const read = async (fields) => (await readRecord({ id: "X-1", ...fields })).record;
  const vector = (type, score) => ({ severity: [{ type, score }] });
  const inCrate = (fields) => ({ affected: [{ package: { ecosystem: "crates.io", name: "a" }, ...fields }] });
  const CRITICAL = vector("CVSS_V3", "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H");

  test.each([
    ["critical", CRITICAL],
    ["moderate", { ...CRITICAL, database_specific: { severity: "MEDIUM" } }],
    ["high", vector("CVSS_V4", "CVSS:4.0/AV:N/AC:L/AT:N/PR:N/UI:N/VC:N/VI:N/VA:H/SC:N/SI:N/SA:N")],
    ["critical", inCrate(CRITICAL)],
    ["low", { ...CRITICAL, ...inCrate({ database_specific: { informational: "unmaintained" } }) }],
    ["malware", { id: "MAL-2025-1" }],
    ["malware", { database_specific: { severity: "CRITICAL", cwe_ids: ["CWE-506"] } }],
    ["unknown", vector("CVSS_V4", "CVSS:4.0/AV:N")],
    ["unknown", { severity: "bad", affected: 7, aliases: null, database_specific: [] }],
  ])("is %s: %j", async (severity, fields) => {
    expect((await read(fields)).severity).toBe(severity);
  });

  test("has one short line for a summary, and no alias that is only related", async () => {
    const details = "### Impact\n\nVersion 1.2 leaks\0\nheaders. More follows.";
    expect(await read({ details, related: ["X-2"], upstream: ["X-3"] })).toMatchObject({
      summary: "Version 1.2 leaks headers.",
      aliases: [],
    });
    expect((await read({ summary: "a".repeat(9000) })).summary).toHaveLength(200);
  });

  // `1.0<2.0` is introduced and fixed, and `1.0=2.0` introduced and last affected.
  test.each([
    ["npm", "npm", "2.0.0<2.10.0 0<1.9.3", ["1.2.0"], "1.9.3"],
    ["npm", "npm", "2.0.0<2.10.0 0<1.9.3", ["1.2.0", "2.9.0"], "2.10.0"],
    ["npm", "npm", "0<1.5.0 1.5.0<1.6.0", ["1.0.0"], "1.6.0"],
    ["npm", "npm", "0=1.9.0 2.0.0<2.3.0", ["1.9.0"], null],
    ["npm", "npm", "0<1.5.0 1.5.0=1.6.0", ["1.0.0"], null],
    ["pypi", "PyPI", "0<1.0 1.1a1<1.1.post1", ["1.1.0"], "1.1.post1"],
    ["go", "Go", "0<0.17.0", ["v0.0.0-20210101000000-abcdef123456"], "v0.17.0"],
    ["maven", "Maven", "2.0-beta9<2.15.0", ["2.0"], "2.15.0"],
    ["github", "GitHub Actions", "0<41", ["v40.2.3"], "v41"],
  ])("of %s (%s) with %s, for %j, is fixed in %s", async (source, ecosystem, spans, versions, fixedIn) => {
    const events = spans.split(" ").flatMap((span) => {
      const [introduced, sign, end] = span.split(/([<=])/);
      return [{ [sign === "<" ? "fixed" : "last_affected"]: end }, { introduced }];
    });
    const decoy = [{ introduced: "0" }, { fixed: "99.0.0" }];
    const ranges = [
      { type: "GIT", events: decoy },
      { type: "ECOSYSTEM", events },
    ];
    const affected = [
      { package: { ecosystem, name: "other" }, ranges: [{ type: "ECOSYSTEM", events: decoy }] },
      { package: { ecosystem, name: "own" }, ranges },
    ];
    const own = { source, key: "own", name: "own" };
    expect(rangesOf(own, [await read({ affected })]).fixedIn(versions)).toBe(fixedIn);
  });
});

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

describe("telling", () => {
  test("what exists at import is one message, and one tick tells of a grave one after it", async () => {
    npm.addPackage("widget").publish("1.0.0");
    const ids = [flaw("X-1", { severity: "LOW" }), flaw("X-2", { severity: "CRITICAL" })];
    ids.push(osv.publish({ package: "npm:gadget" }));
    await watched(["widget@1.0.0", "~gadget@1.0.0"]);
    expect(subjects()).toEqual([expect.stringContaining("Known advisories in Web app")]);
    for (const id of ids) expect(mailsOf(id)).toHaveLength(1);

    flaw("X-3", { severity: "HIGH" });
    await scan();
    expect(mailsOf("X-3")).toHaveLength(1);
    expect(alerts()).toHaveLength(2);
  });

  test("high, critical and malware go at once, the rest weekly unless they turn out graver", async () => {
    await watched(["widget@1.0.0"]);
    const severities = ["HIGH", "CRITICAL", "MODERATE", "LOW"];
    const ids = [
      flaw("MAL-1"),
      ...severities.map((severity) => flaw(`X-${severity}`, { severity })),
      flaw("X-1"),
    ];
    const told = () => ids.map((id) => mailsOf(id).length);
    await check();
    expect(told()).toEqual([1, 1, 1, 0, 0, 0]);
    flaw("X-1", { severity: "HIGH" });
    await check();
    expect(told()).toEqual([1, 1, 1, 0, 0, 1]);
    await afterAWeek();
    expect(told()).toEqual([1, 1, 1, 1, 1, 1]);
  });

  test("a flaw is told once across a chain of aliases, and those that come later", async () => {
    const stack = await watched(["widget@1.0.0", "~widget@1.5.0", "~widget@3.0.0"], AT_ONCE);
    flaw("A-1", { aliases: ["CVE-2025-1"], fixed: "1.2.0" });
    flaw("B-1", { aliases: ["C-1"] });
    flaw("C-1", { aliases: ["CVE-2025-1"] });
    await check();
    expect(await stack.open()).toMatchObject([
      { id: "CVE-2025-1", url: "https://osv.dev/vulnerability/A-1", versions: ["1.0.0", "1.5.0"] },
    ]);

    const id = flaw("GHSA-2222-3333-4444", { aliases: ["B-1"], severity: "HIGH", summary: "Reviewed" });
    await check();
    expect(await stack.open()).toMatchObject([
      { id, severity: "high", summary: "Reviewed", fixedIn: "2.0.0" },
    ]);
    expect(alerts()).toHaveLength(1);
  });

  test("a withdrawn record resolves its finding, which is then left out of the digest", async () => {
    const stack = await watched(["widget@1.0.0"]);
    flaw("X-1");
    await check();
    osv.withdraw("X-1");
    await check();
    await afterAWeek();
    expect((await stack.list()).counts).toEqual({ open: 0, dismissed: 0, resolved: 1 });
    expect(alerts()).toEqual([]);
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

describe("findings", () => {
  test("are listed gravest first, by page and by filter", async () => {
    for (const severity of ["LOW", "CRITICAL", "HIGH"]) flaw(`X-${severity}`, { severity });
    osv.publish({ id: "MAL-1", package: "npm:gadget" });
    const { list } = await watched(["widget@1.0.0", "~gadget@1.0.0", "gadget@"]);
    const shown = ({ items }) => items.map(({ detail, direct }) => `${detail.id} ${direct}`);

    const first = await list({ limit: 2 });
    expect(shown(first)).toEqual(["MAL-1 false", "X-CRITICAL true"]);
    const second = await list({ limit: 2, after: first.next });
    expect([shown(second), second.next]).toEqual([["X-HIGH true", "X-LOW true"], null]);
    expect(shown(await list({ severity: "low" }))).toEqual(["X-LOW true"]);
    expect(shown(await list({ package: "npm:gadget" }))).toEqual(["MAL-1 false"]);
    expect(shown(await list({ kind: "licence" }))).toEqual([]);
    await expect(list({ after: "x" })).rejects.toMatchObject({ code: "invalid_input" });
  });

  test("a dismissal needs a reason, keeps it out of the mail, and can be undone", async () => {
    const { actor, apiKey, workspaceId, stackId, list } = await watched(["widget@1.0.0"]);
    flaw("X-1");
    await check();
    const ids = { workspaceId, stackId, findingId: (await list()).items[0].id };
    const blank = { params: ids, body: { reason: " " }, headers: { "x-api-key": apiKey } };
    expect((await call(findingsCalls.dismiss.handler, blank)).status).toBe(400);

    await dismissFinding(actor, ids, { reason: "Only in tests" });
    flaw("X-1", { severity: "CRITICAL" });
    await check();
    expect(alerts()).toEqual([]);
    expect((await list()).items).toEqual([]);
    expect((await list({ findingId: ids.findingId })).items).toMatchObject([
      { status: "dismissed", dismissal: { reason: "Only in tests", by: "ada@example.com" } },
    ]);

    expect(await undoDismissal(actor, ids)).toMatchObject({ status: "open", dismissal: null });
    await send();
    expect(mailsOf("X-1")).toHaveLength(1);
  });

  test("checking now makes the check due, only so often", async () => {
    const { actor, workspaceId, stackId } = await watched(["widget@1.0.0"]);
    const checkNow = () => checkAdvisoriesNow(actor, workspaceId, stackId);
    for (let count = 0; count < CHECKS.count; count++) await checkNow();
    await expect(checkNow()).rejects.toMatchObject({ code: "rate_limited" });
    expect(await runDue()).toBe(1);
  });
});
