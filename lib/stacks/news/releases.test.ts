import { describe, expect, test } from "vitest";
import { AT_ONCE } from "@/e2e/support/advisories";
import { check } from "@/e2e/support/checks";
import { subscribeDestination } from "@/e2e/support/destinations";
import { createMember } from "@/e2e/support/members";
import { addPackage, checkAndSend } from "@/e2e/support/stack-news";
import { addStack, dependenciesOf, sync, syncOnly } from "@/e2e/support/stacks";
import { advance, alerts, github, hosts, npm, send, subjects, useWorld } from "@/e2e/support/world";
import { setPace } from "@/lib/pace/set-pace";
import { ago, DAY, HOUR, MINUTE } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { changeStack, createStack } from "../edit-stack";

useWorld({ GITHUB_TOKEN: "test-token" });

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
