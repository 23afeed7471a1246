import { createHmac } from "node:crypto";
import { beforeEach, describe, expect, test } from "vitest";
import { POST } from "@/app/api/webhooks/resend/route";
import { call } from "@/e2e/support/routes";
import {
  addFollowers,
  advance,
  alerts,
  follow,
  github,
  operator,
  resend,
  scan,
  send,
  useWorld,
} from "@/e2e/support/world";
import { DAY, floorTo, fromNow, HOUR, MINUTE, msUntil } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { subscribeByApi } from "@/lib/subscriptions/subscribe";
import { pauseSending, resumeSending } from "./pause-sending";

const KEY = Buffer.from("a signing key for these tests alone");
useWorld({ RESEND_WEBHOOK_SECRET: `whsec_${KEY.toString("base64")}` });

let repo;
beforeEach(async () => {
  advance(msUntil(floorTo(fromNow(DAY), DAY)) + HOUR);
  repo = github.addRepo("acme/widget");
  await follow("acme/widget");
});

async function ship(tag) {
  repo.release(tag);
  await scan();
}

describe("Resend's webhook", () => {
  function report(type, data = {}, { key = KEY, at = Date.now() } = {}) {
    const body = JSON.stringify({
      type,
      data: { email_id: resend.mails.at(-1).id, to: ["Ada@example.com"], ...data },
    });
    const timestamp = String(Math.floor(at / 1000));
    const signature = createHmac("sha256", key).update(`msg_1.${timestamp}.${body}`).digest("base64");
    return call(POST, {
      body,
      headers: {
        "svix-id": "msg_1",
        "svix-timestamp": timestamp,
        "svix-signature": `v1,old v1,${signature}`,
      },
    });
  }
  const status = async () => (await db().delivery.findFirst({ where: { kind: "confirmation" } })).status;

  test.each([
    ["email.bounced", { bounce: { type: "Permanent", message: "No such user" } }, "bounced"],
    ["email.complained", {}, "complained"],
  ])(
    "%s suppresses the address everywhere, and a late 'delivered' does not undo it",
    async (type, data, expected) => {
      expect((await report(type, data)).status).toBe(200);
      await report("email.delivered");
      expect(await status()).toBe(expected);

      github.addRepo("acme/other");
      await subscribeByApi(operator, { project: "acme/other", email: "ada@example.com" });
      await ship("v1.0.0");
      advance(200 * DAY);
      await ship("v1.1.0");
      expect(resend.mails).toHaveLength(1);
    },
  );

  test.each([
    ["email.delivered", {}, "delivered"],
    ["email.bounced", { bounce: { type: "Transient" } }, "bounced"],
    ["email.opened", {}, "sent"],
    ["domain.updated", { email_id: undefined }, "sent"],
    ["email.bounced", { email_id: "another-app's", to: ["someone@example.com"] }, "sent"],
  ])("%s %j suppresses nothing", async (type, data, expected) => {
    expect((await report(type, data)).status).toBe(200);
    expect(await status()).toBe(expected);
    await ship("v1.0.0");
    expect(alerts()).toHaveLength(1);
  });

  test("an event is counted for the charts once, however often it comes", async () => {
    for (const type of ["email.delivered", "email.bounced", "email.bounced", "email.delivered"])
      await report(type);
    const counts = await db().deliveryCount.findMany();
    expect(Object.fromEntries(counts.map(({ outcome, count }) => [outcome, count]))).toEqual({
      sent: 1,
      delivered: 1,
      bounced: 1,
    });
  });

  test("an event that overtakes Resend's reply is asked for again", async () => {
    const statuses = [];
    resend.onMail = async () => statuses.push((await report("email.delivered")).status);
    await ship("v1.0.0");
    statuses.push((await report("email.delivered")).status);
    expect(statuses).toEqual([409, 200]);
    expect(await db().delivery.count({ where: { status: "delivered" } })).toBe(1);
  });

  test.each([
    ["forged", () => ({ key: "another key" })],
    ["stale", () => ({ at: Date.now() - 10 * MINUTE })],
    [
      "signed with nothing while no secret is set",
      () => (configure({ RESEND_WEBHOOK_SECRET: "" }), { key: "" }),
    ],
  ])("one that is %s is refused", async (_, how) => {
    expect((await report("email.complained", {}, how())).status).toBe(401);
    expect(await status()).toBe("sent");
  });
});

describe("a daily budget", () => {
  beforeEach(async () => {
    configure({ MAIL_DAILY_BUDGET: "100" });
    await addFollowers("acme/widget", 199);
    resend.reset();
  });

  test("holds bulk back with room for confirmations, and the rest goes on the next days", async () => {
    await ship("v1.0.0");
    expect(resend.mails).toHaveLength(80);
    for (let n = 0; n < 25; n++)
      await subscribeByApi(operator, { project: "acme/widget", email: `new${n}@example.com` });
    await send();
    expect([resend.mails.length, alerts().length]).toEqual([100, 80]);

    const sentEachDay = [];
    for (let day = 0; day < 2; day++) {
      const before = resend.mails.length;
      advance(DAY);
      await send();
      sentEachDay.push(resend.mails.length - before);
    }
    expect(sentEachDay).toEqual([80, 45]);
    expect(alerts()).toHaveLength(200);
  });

  test("is not spent by a refused batch", async () => {
    resend.fail(429);
    await ship("v1.0.0");
    expect(resend.mails).toHaveLength(80);
  });

  test("is not spent by a batch that the database failed to make", async () => {
    await pauseSending("Until the database fails.");
    await ship("v1.0.0");
    await db().$executeRaw`ALTER TABLE "Batch" ADD CONSTRAINT refuse CHECK (channel <> 'email')`;
    await resumeSending();
    const sending = send().finally(() => db().$executeRaw`ALTER TABLE "Batch" DROP CONSTRAINT refuse`);
    await expect(sending).rejects.toThrow("refuse");
    await send();
    expect(resend.mails).toHaveLength(80);
  });
});

test("paused sending holds everything until it is resumed", async () => {
  await pauseSending("Restored from a backup.");
  await ship("v1.0.0");
  expect(alerts()).toEqual([]);
  await resumeSending();
  await send();
  expect(alerts()).toHaveLength(1);
});
