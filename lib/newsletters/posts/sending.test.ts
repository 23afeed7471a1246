import { Webhook } from "standardwebhooks";
import { afterAll, expect, test, vi } from "vitest";
import { startSmtp } from "@/e2e/stand-ins/smtp";
import {
  ada,
  after,
  figuresOf,
  HELLO,
  jobs,
  outcomesOf,
  reached,
  READERS,
  statusOf,
  toFirst,
  topicId,
  useTopic,
  work,
  write,
} from "@/e2e/support/posts";
import { addReaders } from "@/e2e/support/readers";
import { advance, follow, github, resend, tokenIn, useWorld } from "@/e2e/support/world";
import { findChannel } from "@/lib/channels";
import { gather } from "@/lib/delivery/gather";
import { nextSend } from "@/lib/delivery/next-send";
import { noteMailEvent } from "@/lib/delivery/note-mail-event";
import { sendDue } from "@/lib/delivery/send-due";
import { DAY, floorTo, fromNow, HOUR, MINUTE, msUntil, SECOND } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { makeDue } from "@/lib/scanning/make-due";
import { scanDue } from "@/lib/scanning/scan-due";
import { unsubscribeReader } from "../readers/end-readers";
import { readerByToken } from "../readers/token";
import { cancelPost, pausePost, resumePost, retryPost } from "./control-post";
import { listRecipients } from "./list-recipients";
import { previewPost } from "./preview-post";
import { viewPost } from "./view-posts";

// Work happens only when a test asks for it.
vi.mock("@/lib/scheduling/start-work");

const WEBHOOK_SECRET = `whsec_${btoa("a signing key for these tests")}`;
useWorld({ RESEND_WEBHOOK_SECRET: WEBHOOK_SECRET });
useTopic();
const smtp = await startSmtp();
afterAll(() => smtp.close());

/** So that a retry is minutes away, and no run waits for it. */
const spaceRetries = () => db().delivery.updateMany({ data: { attempts: 7 } });

test("a large post queues a window of its audience, pauses without spinning, and gives way to alerts", async () => {
  await addReaders(topicId, 6100);
  const ids = await write();
  await jobs();
  expect([await db().delivery.count(), await outcomesOf(ids)]).toEqual([6000, { pending: 6100 }]);
  await pausePost(ada.actor, ids);
  await work();
  expect([reached(), msUntil((await nextSend("email", null)).dueAt) > DAY]).toEqual([[], true]);

  const repo = github.addRepo("acme/widget");
  await follow("acme/widget");
  await resumePost(ada.actor, ids);
  await jobs();
  await write({ title: "Second" });
  await jobs();
  repo.release("v1.0.0");
  await makeDue();
  await scanDue(fromNow(MINUTE));
  advance(5 * MINUTE);
  const next = async () =>
    (await gather(findChannel("email"), "resend", { size: 1, urgentOnly: false })).deliveries[0];
  expect([(await next()).kind, (await next()).reader.postId > ids.postId]).toEqual(["event", true]);
});

test("consent is checked to the last, and a cancelled rest is accounted for", async () => {
  const ids = await write();
  await jobs();
  const [first, second] = await db().reader.findMany({ orderBy: { id: "asc" } });
  await unsubscribeReader(db(), first);
  await db().reader.update({ where: { id: second.id }, data: { status: "ended" } });
  expect(await outcomesOf(ids)).toEqual({ pending: 2, cancelled: 1 });
  await work();
  expect([reached(), await outcomesOf(ids)]).toEqual([[READERS[2]], { sent: 1, cancelled: 2 }]);

  const other = await write();
  await jobs();
  await pausePost(ada.actor, other);
  await cancelPost(ada.actor, other);
  await work();
  expect([reached(), await outcomesOf(other)]).toEqual([[READERS[2]], { cancelled: 1 }]);
});

test("after a crash it is not finished while anyone is pending, and what was never sealed goes again", async () => {
  const ids = await write();
  await jobs();
  await spaceRetries();
  await gather(findChannel("email"), "resend", { size: 2, urgentOnly: false });
  await work();
  expect([await statusOf(ids), await outcomesOf(ids)]).toEqual(["sending", { sent: 1, pending: 2 }]);
  await after(MINUTE);
  await after(HOUR);
  expect([await statusOf(ids), reached()]).toEqual(["sent", READERS]);
});

test.each([
  [HOUR, { sent: 3 }],
  [DAY, { unknown: 3 }],
])("an unanswered request to Resend gives one copy, %i ms later", async (later, outcomes) => {
  const ids = await write();
  await jobs();
  resend.fail({ afterAccepting: 500 });
  const run = sendDue(fromNow(MINUTE));
  const lift = resend.fail(500, { times: Infinity });
  await vi.waitUntil(() => db().batch.count({ where: { attempts: { gt: 0 } } }), { timeout: 20_000 });
  advance(later);
  lift();
  await run;
  await after(MINUTE);
  expect([reached(), await outcomesOf(ids)]).toEqual([READERS, outcomes]);
});

test("when SMTP drops, only the mail in doubt waits for its owner, and nobody is started on again", async () => {
  configure({ RESEND_API_KEY: "", SMTP_URL: smtp.url });
  await addReaders(topicId, 60);
  smtp.fail({ afterAccepting: "drop" }, { when: ({ to }) => to === "reader-50@example.com" });
  smtp.fail("drop", { when: ({ to }) => to === "reader-40@example.com" });
  smtp.fail(550, { when: ({ to }) => to === READERS[0] });
  const ids = await write();
  await jobs();
  await spaceRetries();
  await work();
  await after(HOUR);
  const copies = () => [smtp.mails.length, new Set(smtp.mails.flatMap(({ recipients }) => recipients)).size];
  expect([await outcomesOf(ids), copies()]).toEqual([{ sent: 58, failed: 1, unknown: 1 }, [59, 59]]);

  await retryPost(ada.actor, ids, { outcome: "failed" });
  await work();
  expect([await outcomesOf(ids), copies()]).toEqual([{ sent: 59, unknown: 1 }, [60, 60]]);
  await retryPost(ada.actor, ids, { outcome: "unknown" });
  await work();
  expect([await outcomesOf(ids), copies(), await statusOf(ids)]).toEqual([{ sent: 60 }, [61, 60], "sent"]);
});

test("under a daily budget it finishes on the day that the composer said", async () => {
  configure({ MAIL_DAILY_BUDGET: "5" });
  await addReaders(topicId, 9);
  const { finish } = await previewPost(ada.actor, topicId, HELLO);
  const ids = await write();
  for (const wait of [0, DAY, DAY]) await after(wait);
  expect(finish).toEqual({
    perDay: 4,
    daysLater: 2,
    day: (await viewPost(ada.actor, ids)).finishedAt.slice(0, 10),
  });
});

test("figures follow Resend's reports, count each reader once, and outlive the ledger", async () => {
  const ids = await write();
  await work();
  for (const [reader, type] of [
    [0, "delivered"],
    [0, "opened"],
    [0, "opened"],
    [0, "clicked"],
    [1, "delivered"],
    [1, "bounced"],
    [1, "delivered"],
  ]) {
    const body = JSON.stringify({
      type: `email.${type}`,
      data: { email_id: resend.mailsTo(READERS[reader])[0].id },
    });
    const at = floorTo(new Date(), SECOND);
    const signature = new Webhook(WEBHOOK_SECRET).sign("1", at, body);
    await noteMailEvent(
      new Headers({ "svix-id": "1", "svix-timestamp": `${at / SECOND}`, "svix-signature": signature }),
      Buffer.from(body),
    );
  }
  const { reader, postId } = await readerByToken(tokenIn(toFirst()[0], "unsubscribe"));
  await unsubscribeReader(db(), reader, postId);

  const list = (query) => listRecipients(ada.actor, ids, query);
  const { items, next } = await list({ limit: 2 });
  expect([...items, ...(await list({ after: next })).items].map(({ outcome }) => outcome)).toEqual([
    "delivered",
    "bounced",
    "sent",
  ]);
  expect((await list({ outcome: "bounced" })).items).toMatchObject([{ email: READERS[1] }]);
  expect((await list({ q: "ER-1" })).items).toMatchObject([{ email: READERS[0], clicked: true }]);

  await after(100 * DAY);
  expect([(await list({})).items, await outcomesOf(ids)]).toEqual([
    [],
    { sent: 1, delivered: 1, bounced: 1 },
  ]);
  expect(await figuresOf(ids)).toMatchObject({
    unsubscribed: 1,
    opened: 1,
    clicked: 1,
    points: [{ sent: 3, opened: 1 }],
  });
});
