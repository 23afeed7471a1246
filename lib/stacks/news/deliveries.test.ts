import { describe, expect, test } from "vitest";
import { AT_ONCE } from "@/e2e/support/advisories";
import { check } from "@/e2e/support/checks";
import { subscribeDestination } from "@/e2e/support/destinations";
import { createMember } from "@/e2e/support/members";
import { DAILY, goTo } from "@/e2e/support/pace";
import {
  ada,
  bolt,
  checkAndSend,
  findAdvisory,
  log,
  useAdaAndPackages,
  widget,
} from "@/e2e/support/stack-news";
import { addStack, sync } from "@/e2e/support/stacks";
import { advance, alerts, send, tokenIn, useWorld, visitor } from "@/e2e/support/world";
import { explainRelease } from "@/lib/delivery-log/explain-release";
import { findReleases } from "@/lib/delivery-log/find-releases";
import { retryDelivery } from "@/lib/delivery-log/retry";
import { editFollowing } from "@/lib/following/edit-following";
import { changeOneByLink, viewDigestLink } from "@/lib/pace/digest-link";
import { setPace } from "@/lib/pace/set-pace";
import { now, SECOND } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { listSenders } from "@/lib/senders/list-senders";
import { stopSenders } from "@/lib/senders/stop-senders";
import { undoByLink, unsubscribeByLink } from "@/lib/subscriptions/by-link";
import { unsubscribeToken } from "@/lib/subscriptions/tokens";
import { viewUnsubscription } from "@/lib/subscriptions/unsubscribe";
import { deleteStack } from "../edit-stack";

useWorld({ GITHUB_TOKEN: "test-token" });
useAdaAndPackages();

const statuses = async () =>
  (await db().subscription.findMany({ orderBy: { id: "asc" } })).map(({ status }) => status);

describe("unsubscribing", () => {
  test("a stack's link ends that stack alone, and undoing it brings back only what is still news", async () => {
    goTo(1);
    await subscribeDestination(ada.emailId, "npm:bolt");
    const stackId = await addStack(ada, ["widget@1.0.0"], { pace: DAILY });
    widget.publish("1.1.0");
    await checkAndSend();
    goTo(9);
    await send();
    const token = tokenIn(alerts()[0], "unsubscribe");
    expect(alerts()[0].headers["List-Unsubscribe"]).toContain(token);

    for (const version of ["1.2.0", "1.3.0"]) widget.publish(version);
    await checkAndSend();
    await findAdvisory(stackId, "widget", "low");
    await unsubscribeByLink(token);
    expect(await statuses()).toEqual(["active", "ended"]);
    expect(await viewUnsubscription(token)).toMatchObject({
      name: "Web app",
      isStack: true,
      publicSource: null,
      subscribed: false,
      canUndo: true,
    });

    await db().finding.updateMany({ data: { dismissedAt: now() } });
    await sync(stackId, ["widget@1.2.0"]);
    await undoByLink(visitor(), token);
    expect(await statuses()).toEqual(["active", "active"]);
    expect((await log()).filter(({ status }) => status === "queued")).toMatchObject([{ tag: "1.3.0" }]);
  });

  test("a mixed digest's page lists the stack beside the projects, and drops it", async () => {
    goTo(1);
    await setPace(ada.emailId, DAILY);
    await subscribeDestination(ada.emailId, "npm:bolt");
    await addStack(ada, ["widget@1.0.0"], { pace: DAILY });
    for (const each of [widget, bolt]) each.publish("1.1.0");
    await checkAndSend();
    goTo(9);
    await send();

    const token = tokenIn(alerts()[0], "unsubscribe");
    const { projects } = await viewDigestLink(token);
    expect(projects).toMatchObject([
      { name: "Web app", isStack: true },
      { name: "bolt", isStack: false },
    ]);
    await changeOneByLink(visitor(), token, "drop", projects[0].id);
    expect(await statuses()).toEqual(["active", "ended"]);
  });

  test("an address sees whose stacks mail it, and stops them", async () => {
    const bob = await createMember("bob@example.com");
    const { addressId, target } = await db().destination.findUniqueOrThrow({ where: { id: bob.emailId } });
    const { id } = await db().destination.create({
      data: {
        channel: "email",
        target,
        addressId,
        own: false,
        workspaceId: ada.workspaceId,
        verifiedAt: now(),
      },
    });
    await addStack(ada, ["widget@1.0.0"], { destinationIds: [id] });
    expect((await listSenders(bob.actor, {})).items).toMatchObject([{ projects: 0, stacks: ["Web app"] }]);
    await stopSenders(bob.actor, {});
    expect(await statuses()).toEqual(["ended"]);
  });
});

test("a waiting release passes to another stack of its destination, for as long as one asks for it", async () => {
  const byHand = await subscribeDestination(ada.emailId, "npm:widget");
  const stackIds = [];
  for (const name of ["A", "B", "C", "D"]) stackIds.push(await addStack(ada, ["widget@1.0.0"], { name }));
  widget.publish("1.1.0");
  await check();
  const owedThrough = async () => (await log()).map(({ stack, status }) => `${stack?.name} ${status}`);

  await editFollowing(ada.actor, ada.workspaceId, { action: "delete", subscriptionIds: [byHand] });
  expect(await log()).toMatchObject([{ stack: { name: "A" }, hold: { cause: "pace" } }]);
  await sync(stackIds[0], ["widget@1.1.0"]);
  expect(await owedThrough()).toEqual(["B queued"]);
  await deleteStack(ada.actor, ada.workspaceId, stackIds[1]);
  expect(await owedThrough()).toEqual(["C queued"]);
  const { id } = await db().subscription.findFirstOrThrow({ where: { stackId: stackIds[2] } });
  await unsubscribeByLink(unsubscribeToken(id, "ada@example.com"));
  expect(await owedThrough()).toEqual(["D queued"]);
  await sync(stackIds[3], ["widget@1.1.0"]);
  expect(await owedThrough()).toEqual(["D cancelled"]);
});

test.each([
  ["at once", AT_ONCE.pace],
  ["in a digest", { every: "day", at: "23:00", timeZone: "UTC" }],
])("what quiet hours hold of a stack that hears %s goes when they are lifted", async (_, pace) => {
  goTo(22);
  await setPace(ada.emailId, { quiet: { from: "22:00", to: "07:00" }, timeZone: "UTC" });
  await addStack(ada, ["widget@1.0.0"], { pace });
  widget.publish("1.1.0");
  await checkAndSend();
  goTo(23);
  await send();
  await setPace(ada.emailId, { quiet: { from: "22:00", to: "06:00" }, timeZone: "UTC" });
  await send();
  expect(alerts()).toEqual([]);

  await setPace(ada.emailId, {});
  await send();
  expect(alerts()).toHaveLength(1);
});

describe("the delivery log", () => {
  test("names a finding, and retries it only while it is open", async () => {
    const stackId = await addStack(ada, ["widget@1.0.0"]);
    await findAdvisory(stackId, "widget");
    const fail = () =>
      db().delivery.updateMany({ data: { status: "failed", dueAt: null, settledAt: now() } });
    await fail();
    const [failed] = await log();
    expect(failed).toMatchObject({
      project: "widget",
      event: "finding",
      stack: { id: stackId, name: "Web app" },
      finding: { kind: "advisory", subject: "GHSA-aaaa" },
    });
    await retryDelivery(ada.actor, ada.workspaceId, failed.id);
    await send();
    expect(alerts()[0].text).toContain("GHSA-aaaa");

    await fail();
    await db().finding.updateMany({ data: { dismissedAt: now() } });
    expect(await log()).toMatchObject([{ canRetry: false }]);
  });

  test("says why each stack was or was not told of a release", async () => {
    const destinationIds = [ada.emailId];
    const add = (name, dependency, settings = {}) =>
      addStack(ada, [dependency], { name, destinationIds, ...settings });
    await add("Indirect", "~widget@1.0.0");
    await add("Security", "widget@1.0.0", { rule: { securityOnly: true } });
    await add("Majors", "widget@1.0.0", { rule: { bump: "major" } });
    await add("Ahead", "widget@2.0.0");
    await add("Silent", "widget@1.0.0", { destinationIds: [] });
    widget.publish("1.1.0");
    advance(SECOND);
    await checkAndSend();
    const later = await add("Later", "widget@1.0.0");

    async function explain(tag) {
      const { items } = await findReleases(ada.actor, ada.workspaceId, { project: "widget", tag });
      const { subscriptions } = await explainRelease(ada.actor, ada.workspaceId, items[0].releaseId);
      return subscriptions.map(({ stack, reason, heldBy }) => [stack.name, reason, heldBy]);
    }
    expect(await explain("1.1.0")).toEqual([
      ["Indirect", "rule", "indirect"],
      ["Security", "rule", "securityOnly"],
      ["Majors", "rule", "bump"],
      ["Ahead", "runs", "runs"],
      ["Silent", "inbox_only", null],
      ["Later", "before_subscription", null],
    ]);

    widget.publish("1.2.0");
    await check();
    await sync(later, ["widget@1.2.0"]);
    expect((await explain("1.2.0")).at(-1)).toEqual(["Later", "dropped", null]);
  });
});
