import fc from "fast-check";
import { beforeEach, describe, expect, test } from "vitest";
import { mixOf, SEEDED } from "@/e2e/support/fuzz";
import { audit } from "@/e2e/support/subscribers";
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
  tokenIn,
  useWorld,
} from "@/e2e/support/world";
import { mailsOf } from "@/lib/channels";
import { encodeBatch } from "@/lib/channels/email/resend-body";
import { DAY, fromNow, HOUR, MINUTE, SECOND } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { makeDue } from "@/lib/scanning/make-due";
import { scanDue } from "@/lib/scanning/scan-due";
import { subscribeByApi } from "@/lib/subscriptions/subscribe";
import { unsubscribe } from "@/lib/subscriptions/unsubscribe";
import { sendDue } from "./send-due";

useWorld();

let repo;
beforeEach(async () => {
  repo = github.addRepo("acme/widget");
  await follow("acme/widget");
  resend.reset();
});

/** Leaves a release owed to this many addresses, and unsent. */
async function owe(count, tag = "v1.0.0") {
  await addFollowers("acme/widget", count - 1);
  repo.release(tag, { body: "The notes." });
  await makeDue();
  await scanDue(fromNow(MINUTE));
}

/** Sends without waiting in real time for pauses and retries. */
const sendOnce = () => sendDue(fromNow(300));

async function sendUntilDone() {
  for (
    let round = 0;
    round < 50 && (await db().delivery.count({ where: { status: { in: ["queued", "sealed"] } } }));
    round++
  ) {
    advance(MINUTE);
    await sendOnce();
  }
}

const statuses = async () => {
  const groups = await db().delivery.groupBy({ by: ["status"], where: { kind: "event" }, _count: true });
  return Object.fromEntries(groups.map(({ status, _count }) => [status, _count]));
};

const NONE = { lost: 0, doubled: 0 };

describe("nothing is lost or doubled", () => {
  test.each([
    ["429", 429],
    ["500", 500],
    ["503", 503],
    ["a dropped connection", "drop"],
    ["500 after accepting", { afterAccepting: 500 }],
    ["accepting and dropping the connection", { afterAccepting: "drop" }],
    ["accepting and garbling the reply", { afterAccepting: "garbled" }],
  ])("when Resend answers with %s", async (_, fault) => {
    await owe(450);
    let requests = 0;
    resend.fail(fault, { times: 4, when: () => ++requests % 2 === 0 || requests === 1 });
    await sendUntilDone();
    expect(resend.requests.length).toBeGreaterThanOrEqual(8);
    expect(audit(resend.mails, 450)).toEqual(NONE);
    expect(await statuses()).toEqual({ sent: 450 });
    expect(await db().batch.count()).toBe(0);
  });

  test("a batch in doubt keeps its key and bytes through a refusal, new notes and another BASE_URL", async () => {
    await owe(3);
    resend.fail({ afterAccepting: "drop" });
    await sendOnce();
    resend.fail(429);
    await db().release.updateMany({ data: { notes: "Rewritten." } });
    configure({ BASE_URL: "https://moved.example.com", EMAIL_FROM: "new@example.com" });
    await sendUntilDone();
    expect(resend.requests.map(({ status }) => status)).toEqual([0, 429, 200]);
    expect(new Set(resend.requests.map(({ idempotencyKey }) => idempotencyKey)).size).toBe(1);
    expect(audit(resend.mails, 3)).toEqual(NONE);
  });

  test("a first retry comes by itself within the same tick", async () => {
    await owe(1);
    resend.fail(500);
    expect(await send()).toEqual({ sent: 1, failed: 0 });
  });

  test("once Resend no longer deduplicates, an alert in doubt is sealed and sent afresh", async () => {
    await owe(2);
    resend.fail(500);
    await sendOnce();
    advance(23 * HOUR + MINUTE);
    await sendUntilDone();
    expect(new Set(resend.requests.map(({ idempotencyKey }) => idempotencyKey)).size).toBe(2);
    expect(audit(resend.mails, 2)).toEqual(NONE);
  });

  test.each([
    ["a spent quota", () => (resend.dailyQuota = 200), () => (resend.dailyQuota = Infinity), /quota/],
    ["a bad key", () => (resend.apiKey = "re_other"), () => (resend.apiKey = "re_test"), /RESEND_API_KEY/],
  ])("%s pauses the channel, for days if need be", async (_, spoil, mend, reason) => {
    await owe(350);
    spoil();
    await sendOnce();
    const requests = resend.requests.length;
    await send();
    expect(resend.requests).toHaveLength(requests);
    expect((await db().provider.findUnique({ where: { id: "resend" } })).pauseReason).toMatch(reason);

    for (let day = 0; day < 5; day++) {
      advance(DAY);
      await sendOnce();
    }
    mend();
    await sendUntilDone();
    expect(audit(resend.mails, 350)).toEqual(NONE);
  });

  test.each([false, true])("one bad address fails alone (whole batches refused: %s)", async (strictOnly) => {
    await owe(30);
    Object.assign(resend, { strictOnly, rejects: ["reader-7@example.com"] });
    await sendUntilDone();
    expect(await statuses()).toEqual({ sent: 29, failed: 1 });
    expect(audit(resend.mails, 29)).toEqual(NONE);
    const rows = await db().delivery.findMany({
      where: { kind: "event", status: "sent" },
      include: { destination: true },
    });
    for (const { providerId, destination } of rows)
      expect(resend.mailsTo(destination.target)[0].id).toBe(providerId);
  });

  test("those whom the trial sender cannot reach fail, and the account's owner is mailed", async () => {
    resend.owner = "ada@example.com";
    await owe(4);
    await sendUntilDone();
    expect([await statuses(), resend.mails.map(({ to }) => to)]).toEqual([
      { sent: 1, failed: 3 },
      [["ada@example.com"]],
    ]);
  });

  test("an event is not recorded without what is owed for it", async () => {
    await db().$executeRaw`ALTER TABLE "Delivery" ADD CONSTRAINT refuse CHECK (kind <> 'event')`;
    await owe(2).finally(() => db().$executeRaw`ALTER TABLE "Delivery" DROP CONSTRAINT refuse`);
    expect([await db().event.count(), await db().release.count()]).toEqual([0, 0]);
    await scan();
    expect(audit(resend.mails, 2)).toEqual(NONE);
  });
});

describe("pace and order", () => {
  test("batches are full, and stay within the rate that Resend names", async () => {
    resend.requestsPerSecond = 10;
    await db().provider.deleteMany({ where: { id: "resend" } });
    await owe(1500);
    await send();
    const accepted = resend.requests.filter(({ status }) => status === 200);
    expect(accepted.map(({ emails }) => emails)).toEqual(Array(15).fill(100));
    // A busy machine can bunch a few requests; with no pace a third would be refused.
    expect(resend.requests.length - accepted.length).toBeLessThanOrEqual(3);
  });

  test("what is left of a quota is used, though no full batch fits it", async () => {
    await owe(200);
    resend.dailyQuota = 47;
    await subscribeByApi(operator, { project: "acme/widget", email: "new@example.com" });
    for (let round = 0; round < 25; round++) {
      await sendOnce();
      advance(10 * MINUTE);
    }
    expect(resend.mailsTo("new@example.com")).toHaveLength(1);
    expect(resend.mails.length).toBeGreaterThanOrEqual(47);
  });

  test("a scan that overruns the tick does not keep back what is owed", async () => {
    await owe(1);
    configure({ TICK_BUDGET: "1s" });
    github.latency.base = 1200;
    repo.release("v1.1.0");
    await scan();
    expect(alerts()).toHaveLength(2);
  });

  test("a confirmation overtakes bulk", async () => {
    resend.requestsPerSecond = 10;
    await db().provider.deleteMany({ where: { id: "resend" } });
    await owe(1000);
    await subscribeByApi(operator, { project: "acme/widget", email: "new@example.com" });
    await send();
    expect(resend.mails.findIndex(({ to }) => to[0] === "new@example.com")).toBeLessThan(100);
  });

  test("two releases for many people are one mail each, in full batches", async () => {
    repo.release("v0.9.0");
    await owe(300);
    await send();
    expect(audit(resend.mails, 300)).toEqual(NONE);
    expect(resend.requests.map(({ emails }) => emails)).toEqual([100, 100, 100]);
  });
});

describe("consent", () => {
  test.each([
    ["queued", 429],
    ["in a batch that may not have gone", 500],
  ])("an unsubscribe cancels what is %s", async (_, fault) => {
    await owe(1);
    await send();
    await owe(1, "v1.1.0");
    resend.fail(fault);
    await sendOnce();
    await unsubscribe(tokenIn(alerts()[0], "unsubscribe"));
    await sendUntilDone();
    expect(alerts()).toHaveLength(1);
    expect(await statuses()).toEqual({ sent: 1, cancelled: 1 });
  });

  test("consent is checked again at sealing", async () => {
    await owe(2);
    await db().subscription.updateMany({
      where: { destination: { target: "ada@example.com" } },
      data: { status: "ended" },
    });
    await send();
    expect(resend.mails.map(({ to }) => to)).toEqual([["reader-1@example.com"]]);
  });

  test("a release that is withdrawn before it could be sent is not sent, unless it returns", async () => {
    resend.dailyQuota = 0;
    await owe(1);
    repo.deleteRelease("v1.0.0");
    await scan();
    advance(HOUR + SECOND);
    await scan();
    expect(await statuses()).toEqual({ cancelled: 1 });

    repo.release("v1.0.0");
    resend.dailyQuota = Infinity;
    await scan();
    await sendUntilDone();
    expect(alerts()).toHaveLength(1);
  });
});

test("each recipient has their own one-click link, which the database holds only hashed or encrypted", async () => {
  await owe(3);
  resend.fail({ afterAccepting: "drop" });
  await sendOnce();
  const tokens = resend.mails.map((mail) => tokenIn(mail, "unsubscribe"));
  expect(new Set(tokens).size).toBe(3);
  resend.mails.forEach(({ headers, html }, index) => {
    expect(html).toContain(`/unsubscribe/${tokens[index]}`);
    expect(headers).toMatchObject({
      "List-Unsubscribe": `<http://localhost:3000/unsubscribe/${tokens[index]}>`,
      "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    });
  });
  const [{ dump }] = await db().$queryRaw`SELECT schema_to_xml('public', true, false, '')::text AS dump`;
  const stored = dump + Buffer.from((await db().batch.findFirstOrThrow()).payload).toString("latin1");
  expect(stored).toContain("reader-1@example.com");
  for (const token of tokens) expect(stored).not.toContain(token);
});

test("a batch's JSON holds the mails that any other transport would send", () => {
  const text = mixOf(["TOKEN", "{{project}}", "mark0h", "mark0u", "mark0p", '"', "<b>", "$&", "é"]);
  const marks = fc.constantFrom(undefined, { prefix: "mark", fields: [{ name: "name", fallback: '"you"' }] });
  const fixed = { from: "a@example.com", replyTo: "b@example.com", placeholder: "TOKEN" };
  const template = fc
    .record({ subject: text, html: text, text, marks, headers: fc.record({ Link: text }) })
    .map((parts) => ({ ...fixed, ...parts }));
  const message = fc.record({
    to: text,
    template: fc.nat(1),
    token: fc.constantFrom("0a", "1b"),
    project: text,
    fields: fc.record({ name: text }),
  });
  const parcel = fc.record({
    templates: fc.tuple(template, template),
    messages: fc.array(message, { minLength: 1, maxLength: 3 }),
  });
  fc.assert(
    fc.property(parcel, (given) => {
      const expected = mailsOf(given).map(({ replyTo, ...mail }) => ({ ...mail, reply_to: replyTo }));
      expect(JSON.parse(encodeBatch(given).toString())).toEqual(expected);
    }),
    SEEDED,
  );
});
