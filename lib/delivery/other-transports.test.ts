import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { startSmtp } from "@/e2e/stand-ins/smtp";
import {
  addFollowers,
  advance,
  follow,
  github,
  operator,
  resend,
  send,
  tokenIn,
  useWorld,
} from "@/e2e/support/world";
import { fromNow, MINUTE } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { mailboxKey } from "@/lib/platform/secrets";
import { makeDue } from "@/lib/scanning/make-due";
import { scanDue } from "@/lib/scanning/scan-due";
import { subscribeByApi } from "@/lib/subscriptions/subscribe";
import { readMailbox } from "./mailbox";
import { sendDue } from "./send-due";

useWorld();

const smtp = await startSmtp({ auth: { user: "shipbell", pass: "right" } });
afterAll(() => smtp.close());

async function sendFor(minutes) {
  for (let minute = 0; minute < minutes; minute++) {
    await sendDue(fromNow(400));
    advance(MINUTE);
  }
}

describe("SMTP", () => {
  const EVERYONE = ["ada@example.com", "reader-1@example.com", "reader-2@example.com"];
  const reached = () => smtp.mails.flatMap(({ recipients }) => recipients).sort();
  const toReader1 = ({ to }) => String(to).includes("reader-1@");

  beforeEach(async () => {
    smtp.reset();
    const repo = github.addRepo("acme/widget");
    await follow("acme/widget");
    await addFollowers("acme/widget", 2);
    repo.release("v1.0.0", { body: "Grüße, **world**" });
    await makeDue();
    await scanDue(fromNow(MINUTE));
    configure({ RESEND_API_KEY: "", SMTP_URL: smtp.url, EMAIL_FROM: "Bell <bell@example.com>" });
  });

  test("a wrong password pauses the channel, and the mail goes once it is mended", async () => {
    smtp.auth.pass = "changed";
    await sendFor(2);
    expect((await db().provider.findUnique({ where: { id: "smtp" } })).pauseReason).toMatch(/535.*SMTP_URL/);
    smtp.auth.pass = "right";
    await sendFor(2);
    expect(reached()).toEqual(EVERYONE);
  });

  test("a login goes to another host only over TLS, unless the operator says otherwise", async () => {
    // The stand-in, which has no TLS, by a spelling that is not taken for this machine's.
    const elsewhere = smtp.url.replace("127.0.0.1", "127.1");
    configure({ SMTP_URL: elsewhere });
    await sendFor(2);
    expect((await db().provider.findUnique({ where: { id: "smtp" } })).pauseReason).toContain("STARTTLS");
    expect(reached()).toEqual([]);
    configure({ SMTP_URL: `${elsewhere}?requireTLS=false` });
    await sendFor(2);
    expect(reached()).toEqual(EVERYONE);
  });

  test("carries both parts and the one-click headers", async () => {
    await send();
    const [mail] = smtp.mailsTo("ada@example.com");
    expect(mail).toMatchObject({
      subject: "New release: acme/widget v1.0.0",
      from: { value: [{ address: "bell@example.com" }] },
    });
    expect(mail.text).toContain("Grüße");
    expect(mail.html).toContain("Grüße");
    expect(mail.headers.get("list").unsubscribe.url).toBe(
      `http://localhost:3000/unsubscribe/${tokenIn(mail, "unsubscribe")}`,
    );
  });

  test("a refused recipient fails alone", async () => {
    smtp.fail(550, { times: Infinity, when: toReader1 });
    expect(await send()).toEqual({ sent: 2, failed: 1 });
  });

  test.each([
    ["quota@example.com", 550, "failed"],
    ["unlimited@relay.example.com", 550, "failed"],
    ["ada@quota.example.com", 451, "queued"],
  ])("the words in %s are not taken for the server's own", async (email, fault, status) => {
    await db().address.updateMany({ where: { email: "reader-1@example.com" }, data: { email } });
    await db().destination.updateMany({ where: { address: { email } }, data: { target: email } });
    smtp.fail(fault, { times: Infinity, when: ({ to }) => to === email });
    await sendFor(2);
    expect(reached()).toEqual(["ada@example.com", "reader-2@example.com"]);
    expect(await db().delivery.findFirst({ where: { destination: { target: email } } })).toMatchObject({
      status,
      attempts: expect.toSatisfy((attempts) => attempts > 0),
    });
  });

  test("a spent quota pauses the channel, and costs no message an attempt", async () => {
    const lift = smtp.fail(554, { times: Infinity });
    await sendFor(2);
    expect(await db().delivery.count({ where: { status: "queued", attempts: 0 } })).toBe(3);
    lift();
    await sendFor(2);
    expect(reached()).toEqual(EVERYONE);
  });

  test("a deferred recipient is tried again", async () => {
    smtp.fail(451, { times: 2, when: toReader1 });
    await sendFor(4);
    expect(reached()).toEqual(EVERYONE);
  });

  test("an alert whose outcome is unknown is sent again, with the same Message-ID", async () => {
    smtp.fail({ afterAccepting: "drop" }, { when: toReader1 });
    await sendFor(4);
    const [first, second, ...more] = smtp.mailsTo("reader-1@example.com");
    expect([second.messageId, more]).toEqual([first.messageId, []]);
    expect(smtp.mails).toHaveLength(4);
  });

  test("a server that is down loses nothing", async () => {
    const down = await startSmtp();
    await down.close();
    configure({ SMTP_URL: down.url });
    await sendFor(2);
    expect(await db().delivery.count({ where: { status: "queued", attempts: 0 } })).toBe(3);
    configure({ SMTP_URL: smtp.url });
    await sendFor(2);
    expect(reached()).toEqual(EVERYONE);
  });
});

describe("with no provider", () => {
  async function ask(settings) {
    configure({ RESEND_API_KEY: "", ...settings });
    github.addRepo("acme/widget");
    await subscribeByApi(operator, { project: "acme/widget", email: "ada@example.com" });
    await send();
  }

  test("mail goes to the local mailbox, which only its key opens", async () => {
    await ask();
    expect((await readMailbox(mailboxKey())).mails).toMatchObject([
      { to: "ada@example.com", subject: "Confirm your subscription to acme/widget" },
    ]);
    await expect(readMailbox("0".repeat(64))).rejects.toThrow("Not found");
  });

  test("on a public address mail waits for a provider, and the mailbox is shut", async () => {
    await ask({ BASE_URL: "https://releases.example.com" });
    expect(await db().delivery.findMany()).toMatchObject([{ status: "queued" }]);
    await expect(readMailbox(mailboxKey())).rejects.toThrow("Not found");
    configure({ RESEND_API_KEY: "re_test" });
    await send();
    expect(resend.mails).toMatchObject([{ from: "Shipbell <releases@releases.example.com>" }]);
  });
});
