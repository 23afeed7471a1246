import { beforeEach, describe, expect, test } from "vitest";
import { subscribeDestination, suppress } from "@/e2e/support/destinations";
import { createMember } from "@/e2e/support/members";
import { advance, github, operator, resend, scan, send, told, useWorld } from "@/e2e/support/world";
import { pauseSending } from "@/lib/delivery/pause-sending";
import { queueUrgent } from "@/lib/delivery/queue-urgent";
import { ago, DAY, SECOND } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { subscribeByApi } from "@/lib/subscriptions/subscribe";
import { explainRelease, explanationView } from "./explain-release";
import { findReleases } from "./find-releases";
import { withoutOthers } from "./hold";
import { listDeliveries } from "./list-deliveries";
import { deliveryView } from "./load-deliveries";
import { retryDelivery, retryFailures } from "./retry";
import { viewDelivery } from "./view-delivery";

useWorld();
let ada, repo, subscriptionId;
beforeEach(async () => {
  ada = await createMember();
  repo = github.addRepo("acme/widget");
  repo.release("v1.0.0", { publishedAt: ago(DAY), createdAt: ago(DAY) });
  subscriptionId = await subscribeDestination(ada.emailId, "acme/widget");
  advance(SECOND);
});

const log = (query = {}) => listDeliveries(ada.actor, ada.workspaceId, query);
const change = (data) => db().subscription.update({ where: { id: subscriptionId }, data });
const missing = { code: "not_found" };

async function ship(tag, { failing = false } = {}) {
  resend.rejects = failing ? ["ada@example.com"] : [];
  repo.release(tag);
  await scan();
  resend.rejects = [];
  advance(SECOND);
}

test("the log pages newest first, filters, and leaves out what is not the workspace's", async () => {
  await ship("v1.1.0");
  await ship("v1.2.0", { failing: true });
  await queueUrgent(db(), ada.emailId, "signIn");
  await queueUrgent(db(), ada.emailId, "invitation");
  await subscribeByApi(operator, { project: "acme/widget", email: "ada@example.com" });
  await send();
  await pauseSending("Restored.");
  await ship("v1.3.0");

  const first = await log({ limit: 2 });
  expect(first.items.map((row) => deliveryView.parse(row))).toMatchObject([
    { project: "acme/widget", tag: "v1.3.0", status: "queued", hold: { cause: "paused", until: null } },
    { tag: "v1.2.0", status: "failed", attempts: 1, canRetry: true, reason: expect.any(String) },
  ]);
  expect(await log({ after: first.next })).toMatchObject({
    items: [{ tag: "v1.1.0", status: "sent" }],
    next: null,
  });
  expect((await log({ status: "failed", destinationId: ada.emailId })).items).toMatchObject([
    { tag: "v1.2.0" },
  ]);

  const signIn = await db().delivery.findFirstOrThrow({ where: { kind: "signIn" } });
  await expect(viewDelivery(ada.actor, ada.workspaceId, Number(signIn.id))).rejects.toMatchObject(missing);
  const eve = await createMember("eve@example.com");
  await expect(retryDelivery(eve.actor, eve.workspaceId, first.items[1]!.id)).rejects.toMatchObject(missing);
  await expect(log({ destinationId: eve.emailId })).rejects.toMatchObject(missing);
  expect(await retryFailures(eve.actor, eve.workspaceId, {})).toEqual({ retried: 0 });
});

test("a provider's answer names nobody else", () => {
  expect(withoutOthers("Send to boss@corp.example only, not ada@example.com.", "ada@example.com")).toBe(
    "Send to [another address] only, not ada@example.com.",
  );
});

describe("retrying", () => {
  const retryAll = () => retryFailures(ada.actor, ada.workspaceId, {});
  beforeEach(async () => {
    await ship("v1.1.0");
    await ship("v1.2.0", { failing: true });
  });

  test("sends a failure once, and never what was sent", async () => {
    const [failed, sent] = (await log()).items;
    await expect(retryDelivery(ada.actor, ada.workspaceId, sent!.id)).rejects.toMatchObject({
      code: "invalid_input",
    });
    await retryDelivery(ada.actor, ada.workspaceId, failed!.id);
    await send();
    expect(await retryAll()).toEqual({ retried: 0 });
    expect(told()).toEqual(["v1.1.0", "v1.2.0"]);
  });

  test("checks consent again", async () => {
    await change({ status: "ended" });
    expect(await retryAll()).toEqual({ retried: 1 });
    await send();
    expect((await log()).items[0]).toMatchObject({ status: "cancelled" });
  });

  test("leaves a suppressed address alone", async () => {
    await suppress("ada@example.com");
    expect(await retryAll()).toEqual({ retried: 0 });
  });
});

describe("why was I not told?", () => {
  async function why(tag, member = ada) {
    const [release] = (await findReleases(ada.actor, ada.workspaceId, { project: "Widget", tag })).items;
    const explanation = await explainRelease(member.actor, member.workspaceId, release!.releaseId);
    return explanationView.parse(explanation).subscriptions[0]!;
  }

  test("names the delivery, or the part of the rule", async () => {
    await change({ rule: { bump: "minor" } });
    for (const tag of ["v1.1.0", "v1.1.1", "v2.0.0-rc.1"]) await ship(tag);
    expect(await why("v1.0.0")).toMatchObject({ reason: "before_project" });
    expect(await why("v1.1.0")).toMatchObject({ reason: "told", delivery: { status: "sent" } });
    expect(await why("v1.1.1")).toMatchObject({ reason: "rule", heldBy: "bump" });
    expect(await why("rc.1")).toMatchObject({ reason: "rule", heldBy: "prereleases" });
    await change({ rule: {} });
    expect(await why("v1.1.1")).toMatchObject({ reason: "unknown" });
    await db().release.updateMany({ where: { tag: "v1.1.1" }, data: { withdrawn: true } });
    expect(await why("v1.1.1")).toMatchObject({ reason: "withdrawn" });
  });

  test("names the subscription's state, and knows how far the log reaches", async () => {
    const [bob, eve] = [await createMember("bob@example.com"), await createMember("eve@example.com")];
    await subscribeDestination(bob.inboxId, "acme/widget");
    await change({ status: "paused" });
    await ship("v1.1.0");
    expect(await why("v1.1.0")).toMatchObject({ reason: "paused" });
    expect(await why("v1.1.0", bob)).toMatchObject({ reason: "inbox_only" });
    await expect(why("v1.1.0", eve)).rejects.toMatchObject(missing);
    expect((await findReleases(eve.actor, eve.workspaceId, {})).items).toEqual([]);
    await subscribeDestination(eve.emailId!, "acme/widget");
    expect(await why("v1.1.0", eve)).toMatchObject({ reason: "before_subscription" });
    await change({ status: "ended" });
    expect(await why("v1.1.0")).toMatchObject({ reason: "unsubscribed" });
    advance(91 * DAY);
    expect(await why("v1.1.0")).toMatchObject({ reason: "log_expired" });
  });
});
