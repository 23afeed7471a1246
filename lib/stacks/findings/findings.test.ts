import { describe, expect, test } from "vitest";
import { AT_ONCE, check, flaw, imported, many, runDue, watched } from "@/e2e/support/advisories";
import { call } from "@/e2e/support/routes";
import { syncOnly } from "@/e2e/support/stacks";
import { advance, alerts, npm, osv, scan, send, subjects, useWorld } from "@/e2e/support/world";
import { findingsCalls } from "@/lib/api/v1/findings";
import { disableDestinations, enableDestinations } from "@/lib/destinations/disable";
import { runJobs } from "@/lib/jobs/run-jobs";
import { DAY, fromNow, MINUTE } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { checkAdvisoriesNow, CHECKS } from "../advisories/check-now";
import { createStack } from "../edit-stack";
import { dismissFinding, undoDismissal } from "./dismiss-finding";

useWorld();

async function afterAWeek() {
  advance(7 * DAY + MINUTE);
  await send();
}

const mailsOf = (id) => alerts().filter(({ text }) => text.includes(id));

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

  test("one that was told as less than high is told again, once, if it turns out critical", async () => {
    await watched(["widget@1.0.0"], AT_ONCE);
    for (const severity of ["MODERATE", "CRITICAL", "CRITICAL"]) {
      flaw("X-1", { severity });
      await check();
    }
    expect(subjects()).toEqual(["Moderate advisory for widget 1.0.0", "Critical advisory for widget 1.0.0"]);
  });

  test("a sync that brings most of a stack is an import too, whose summary leads to the findings", async () => {
    const { stackId, workspaceId } = await watched(["widget@1.0.0"]);
    for (let index = 0; index < 3; index++) osv.publish({ package: `npm:p${index}`, severity: "LOW" });
    await syncOnly(stackId, ["widget@1.0.0", ...many(20)]);
    await check();
    expect(subjects()).toEqual(["Known advisories in Web app: 3 advisories in 3 packages"]);
    expect(alerts()[0].text).toContain(`/dashboard/${workspaceId}/stacks/${stackId}/findings\n`);

    flaw("X-1", { package: "npm:gadget" });
    await syncOnly(stackId, ["widget@1.0.0", "gadget@1.0.0", ...many(20)]);
    await check();
    expect(alerts()).toHaveLength(1);
  });

  test("two stacks on different lines are each told their own fix", async () => {
    const events = [{ introduced: "0" }, { fixed: "1.5.0" }, { introduced: "2.0.0" }, { fixed: "2.5.0" }];
    const affected = [
      { package: { ecosystem: "npm", name: "widget" }, ranges: [{ type: "SEMVER", events }] },
    ];
    osv.put({ id: "X-1", affected });
    const { actor, workspaceId } = await imported(["widget@1.0.0"]);
    await syncOnly(await createStack(actor, workspaceId, { name: "API" }), ["widget@2.0.0"]);
    await check();
    expect(alerts()[0].text).toContain("Fixed in 1.5.0. You run 1.0.0 in Web app.");
    expect(alerts()[0].text).toContain("Fixed in 2.5.0. You run 2.0.0 in API.");
  });
});

describe("a destination that could not hear", () => {
  test("gets the open grave advisories once it works again, and never twice", async () => {
    const { emailId } = await watched(["widget@1.0.0"]);
    await disableDestinations(db(), { id: emailId }, "It is gone.");
    flaw("X-1", { severity: "HIGH" });
    await check();
    await check();
    expect(alerts()).toEqual([]);

    await enableDestinations(db(), { id: emailId });
    await check();
    expect(mailsOf("X-1")).toHaveLength(1);
    advance(400 * DAY);
    await runJobs(fromNow(MINUTE));
    await check();
    expect(alerts()).toHaveLength(1);
  });

  test("gets them as one summary when it is added to the stack", async () => {
    const ids = ["HIGH", "CRITICAL", "LOW"].map((severity) => flaw(`X-${severity}`, { severity }));
    const { emailId, change } = await watched(["widget@1.0.0"], { destinationIds: [] });
    for (const destinationIds of [[emailId], [], [emailId]]) {
      await change({ destinationIds });
      await send();
    }
    expect(subjects()).toEqual([expect.stringContaining("Known advisories in Web app")]);
    expect(ids.map((id) => mailsOf(id).length)).toEqual([1, 1, 0]);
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

  test("an undone dismissal still waits for as long as the destination's provider asked", async () => {
    const { actor, workspaceId, stackId, emailId, list } = await watched(["widget@1.0.0"]);
    await db().destination.update({ where: { id: emailId }, data: { heldUntil: fromNow(DAY) } });
    flaw("X-1", { severity: "HIGH" });
    await check();
    const ids = { workspaceId, stackId, findingId: (await list()).items[0].id };
    await dismissFinding(actor, ids, { reason: "By mistake" });
    await undoDismissal(actor, ids);
    await send();
    expect(alerts()).toEqual([]);
    await afterAWeek();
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
