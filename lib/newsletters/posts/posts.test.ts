import { Webhook } from "standardwebhooks";
import { afterAll, beforeEach, describe, expect, test, vi } from "vitest";
import { GET as healthcheck } from "@/app/healthcheck/route";
import { GET as getPost } from "@/app/post/get/[id]/route";
import { POST as schedule } from "@/app/post/schedule/route";
import { startSmtp } from "@/e2e/stand-ins/smtp";
import { createMember } from "@/e2e/support/members";
import { addReaders, addTopic } from "@/e2e/support/readers";
import { call } from "@/e2e/support/routes";
import {
  advance,
  follow,
  github,
  operator,
  projectRow,
  resend,
  tokenIn,
  useWorld,
} from "@/e2e/support/world";
import { findChannel } from "@/lib/channels";
import { gather } from "@/lib/delivery/gather";
import { nextSend } from "@/lib/delivery/next-send";
import { noteMailEvent } from "@/lib/delivery/note-mail-event";
import { sendDue } from "@/lib/delivery/send-due";
import { runJobs } from "@/lib/jobs/run-jobs";
import { ago, DAY, floorTo, fromNow, HOUR, MINUTE, msUntil, SECOND } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { discardQueued } from "@/lib/recovery/discard-queued";
import { makeDue } from "@/lib/scanning/make-due";
import { scanDue } from "@/lib/scanning/scan-due";
import { workOff } from "@/lib/scheduling/work-off";
import { unsubscribeReader } from "../readers/end-readers";
import { readerByToken } from "../readers/token";
import { cancelPost, deletePost, pausePost, resumePost, retryPost, sendPost } from "./control-post";
import { listRecipients } from "./list-recipients";
import { postStep } from "./post-step";
import { previewPost } from "./preview-post";
import { renderForArchive } from "./public-posts";
import { createPost, replacePost } from "./save-post";
import { testPost } from "./test-post";
import { viewFigures } from "./view-figures";
import { listPosts, viewPost } from "./view-posts";

// Work happens only when a test asks for it.
vi.mock("@/lib/scheduling/start-work");

const WEBHOOK_SECRET = `whsec_${btoa("a signing key for these tests")}`;
useWorld({ RESEND_WEBHOOK_SECRET: WEBHOOK_SECRET });
const smtp = await startSmtp();
afterAll(() => smtp.close());

let ada, topicId;
beforeEach(async () => {
  advance(msUntil(floorTo(fromNow(DAY), DAY)) + HOUR);
  ada = await createMember();
  topicId = (await addTopic({ workspaceId: ada.workspaceId, fields: ["team", "link"] })).id;
  await addReaders(topicId, 3);
});

const READERS = [1, 2, 3].map((n) => `reader-${n}@example.com`);
const HELLO = { title: "Hello", content: "Hi {{name}}" };
const work = () => workOff(fromNow(2 * MINUTE));
const jobs = () => runJobs(fromNow(2 * MINUTE), "post");
const write = async (given = {}) => ({
  topicId,
  postId: (await createPost(ada.actor, topicId, { ...HELLO, send: "now", ...given })).id,
});
const statusOf = async (ids) => (await viewPost(ada.actor, ids)).status;
const figuresOf = (ids) => viewFigures(ada.actor, ids);
const outcomesOf = async (ids) =>
  Object.fromEntries(Object.entries((await figuresOf(ids)).outcomes).filter(([, count]) => count));
const reached = () => resend.mails.flatMap(({ to }) => to).sort();
const toFirst = () => resend.mailsTo(READERS[0]);
const setFields = (fields) => db().reader.updateMany({ where: { email: READERS[0] }, data: { fields } });
const refusal = (field, message) => ({
  extra: { details: [{ field, message: expect.stringMatching(message) }] },
});
/** So that a retry is minutes away, and no run waits for it. */
const spaceRetries = () => db().delivery.updateMany({ data: { attempts: 7 } });
async function after(ms) {
  advance(ms);
  await work();
}

describe("what a reader gets", () => {
  test("fields are escaped for where they land, and never read twice", async () => {
    const name = `<b>"A&B"</b> {{email}} $&`;
    await setFields({ name, link: "javascript:alert(1)" });
    await write({
      title: "For {{ Name }}",
      content: `Hi {{name}} of {{team | no team}} \\{{name}}\n\n[a](https://example.com/?n={{name}}) [b]({{link}}) ![{{name}}](https://example.com/a.png)<script>alert(1)</script>`,
    });
    await work();
    const [{ subject, html, text, headers }] = toFirst();
    expect(subject).toBe(`For ${name}`);
    expect(html).toContain("Hi &lt;b&gt;&quot;A&amp;B&quot;&lt;/b&gt; {{email}} $&amp; of no team {{name}}");
    expect(html).toContain(`href="https://example.com/?n=${encodeURIComponent(name)}"`);
    expect(html).toContain('alt="&#60;b&#62;&#34;A&#38;B&#34;');
    expect(html).not.toMatch(/javascript:|<script/);
    expect(text).toContain(`Hi ${name} of no team`);
    expect(text).toContain(`?n=${encodeURIComponent(name)}`);
    expect(headers).toMatchObject({
      "List-Id": `<topic${topicId}.localhost>`,
      "List-Unsubscribe": `<http://localhost:3000/unsubscribe/${tokenIn(toFirst()[0], "unsubscribe")}>`,
      "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    });
    expect(resend.mailsTo(READERS[1])[0].subject).toBe("For Reader 2");
  });

  test("its owner's HTML is sent as written, and sanitised for the archive", async () => {
    await setFields({ name: "a onload=x", link: "https://example.com/mine" });
    const body = `<p onclick="go()" title={{name}}>Hi {{name | there}}</p><a href="{{link}}">Yours</a><script>go("{{name}}")</script>`;
    const { postId } = await write({
      format: "html",
      content: `<html><head><title>T</title></head><body>${body}</body></html>`,
    });
    await work();
    expect(toFirst()[0].html).toMatch(
      /<p onclick="go\(\)" title=a&#32;onload&#61;x>Hi a onload=x<\/p><a href="https:\/\/example.com\/mine">.*go\("a%20onload%3Dx"\).*Unsubscribe<\/a><\/p><\/body><\/html>$/,
    );
    const { html } = renderForArchive(await db().post.findUnique({ where: { id: postId } }));
    expect(html).toBe('<p>Hi there</p><a href="">Yours</a>');
  });

  test("a test goes to its sender alone", async () => {
    const ids = await write({ send: "no", content: "Hi {{name | there}}" });
    await testPost(ada.actor, ids);
    await work();
    expect(resend.mails).toMatchObject([
      { to: ["ada@example.com"], subject: "[Test] Hello", text: expect.stringContaining("Hi there") },
    ]);
    await expect(testPost(operator, ids)).rejects.toMatchObject(refusal("to", /your own address/));
  });

  test("bad input is refused with its cause, and nothing is stored", async () => {
    for (const [given, field, message] of [
      [{ content: " \n" }, "content", /Write something/],
      [{ content: "<p></p>", format: "html" }, "content", /nothing in it/],
      [{ content: "Hi {{nmae}}" }, "content", /no field \{\{nmae\}\}.*name, email, team/],
      [{ title: "{{releases}}" }, "title", /no field/],
      [{ title: "One\nBcc: two" }, "title", /one line/],
      [{ content: "x".repeat(90_001) }, "content", /at most 90,000/],
      [{ content: "<div>".repeat(200), format: "html" }, "content", /nested too deeply/],
      [{ content: "{{releases}}" }, "content", /repeats/],
      [{ send: "at", at: "2099-05-17T09:00" }, "at", /no zone/],
      [{ send: "at", at: "9999-12-31T23:59-12:00" }, "at", /Use a year/],
      [{ send: "at", at: "2001-05-17T09:00Z" }, "at", /has passed/],
      [{ send: "at", at: "2099-05-17T09:00", timeZone: "Mars/Olympus" }, "timeZone", /such as/],
    ])
      await expect(write(given), `${message}`).rejects.toMatchObject(refusal(field, message));
    expect(await db().post.count()).toBe(0);
  });
});

describe("the newsletter service's calls", () => {
  const body = () => ({
    title: "Hi #{username}",
    content: "<p>Hi #{username} {{name}}<br></p>",
    topic_id: topicId,
  });

  test("schedule a post that is sent as given, reading a bare time as UTC", async () => {
    const at = floorTo(fromNow(HOUR), SECOND).toISOString();
    const scheduled = await call(schedule, { body: { ...body(), scheduled_at: at.slice(0, 19) } });
    expect(scheduled).toMatchObject({ status: 200, body: { ...body(), scheduled_at: at } });
    expect((await call(getPost, { params: { id: `${scheduled.body.id}` } })).body).toEqual(scheduled.body);
    await after(HOUR);
    expect(toFirst()).toMatchObject([
      {
        subject: "Hi Reader 1",
        html: expect.stringMatching(
          /^<p>Hi Reader 1 \{\{name\}\}<br><\/p><p [^>]+>[^<]+<a [^>]+>Unsubscribe<\/a><\/p>$/,
        ),
      },
    ]);
    expect(await healthcheck().text()).toBe("System is running");
  });

  test("need the key, refuse bad input whole, and know no drafts", async () => {
    const good = { ...body(), topic_id: 0, scheduled_at: "2099-01-01T00:00:00Z" };
    const answers = [
      await call(schedule, { body: good, headers: { "x-api-key": ada.apiKey } }),
      await call(schedule, { body: { ...good, scheduled_at: "2099-02-30T00:00:00Z" } }),
      await call(schedule, { body: { ...good, content: "" } }),
      await call(getPost, { params: { id: "x" } }),
      await call(getPost, { params: { id: `${(await write({ send: "no" })).postId}` } }),
    ];
    expect([answers.map(({ status }) => status), await db().topic.count()]).toEqual([
      [401, 400, 400, 400, 404],
      1,
    ]);
    expect((await call(schedule, { body: good })).body.topic_id).toBe(0);
  });
});

describe("a scheduled post", () => {
  const inAnHour = () => ({ send: "at", at: fromNow(HOUR).toISOString() });

  test("never goes early, is sent as last edited to those subscribed by then, and is then fixed", async () => {
    const time = inAnHour();
    const ids = await write(time);
    await after(50 * MINUTE);
    await replacePost(ada.actor, ids, { ...HELLO, ...time, title: "Edited" });
    await addReaders(topicId, 4);
    await work();
    expect(resend.mails).toEqual([]);
    await after(10 * MINUTE);
    expect([resend.mails.map(({ subject }) => subject), await statusOf(ids)]).toEqual([
      Array(4).fill("Edited"),
      "sent",
    ]);
    await expect(replacePost(ada.actor, ids, HELLO)).rejects.toMatchObject({ code: "post_conflict" });
    expect(await db().delivery.count({ where: { workspaceId: { not: null } } })).toBe(0);
  });

  test("a cancellation that crosses with the start either wins or is refused", async () => {
    const ids = await write();
    const [cancelling] = await Promise.allSettled([cancelPost(ada.actor, ids), work()]);
    await work();
    expect([await statusOf(ids), reached()]).toEqual(
      cancelling.status === "fulfilled" ? ["draft", []] : ["sent", READERS],
    );
  });

  test("over a day overdue, as after a restore, waits for its owner", async () => {
    const ids = await write(inAnHour());
    await after(26 * HOUR);
    expect([await statusOf(ids), resend.mails]).toMatchObject([
      "held",
      [{ to: ["ada@example.com"], subject: "Not sent: Hello" }],
    ]);
    await sendPost(ada.actor, ids);
    await work();
    expect(reached()).toEqual(["ada@example.com", ...READERS]);
  });

  test("that a restored backup had due or under way is not sent again once its queue is discarded", async () => {
    const [started, due] = [await write(), await write(inAnHour())];
    await jobs();
    advance(3 * HOUR);
    await discardQueued(new Date());
    await work();
    expect([reached(), await statusOf(started), await statusOf(due)]).toEqual([[], "cancelled", "held"]);
  });

  test("stops when its workspace may no longer send", async () => {
    const [started, waiting] = [await write(), await write(inAnHour())];
    await jobs();
    await db().workspace.updateMany({ data: { newsletters: false } });
    await after(HOUR);
    await db().workspace.updateMany({ data: { newsletters: true } });
    expect([reached(), await statusOf(started), await statusOf(waiting)]).toEqual([[], "paused", "draft"]);
  });
});

describe("sending", () => {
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
    const copies = () => [
      smtp.mails.length,
      new Set(smtp.mails.flatMap(({ recipients }) => recipients)).size,
    ];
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
});

describe("a series", () => {
  const repeating = (unit = "day") => ({
    send: "at",
    at: fromNow(HOUR).toISOString(),
    timeZone: "UTC",
    repeat: { unit },
  });
  const issues = async () =>
    (await listPosts(ada.actor, topicId, {})).items.filter(({ seriesId }) => seriesId);
  const lastIssue = async () => ({ topicId, postId: (await issues())[0].id });

  test("makes one issue for a run however many workers take it, and one for many missed runs", async () => {
    const { postId } = await write(repeating());
    advance(HOUR);
    await Promise.all([1, 2, 3].map(() => postStep({ key: `${postId}` })));
    await work();
    expect(toFirst()).toHaveLength(1);
    await after(5 * DAY + HOUR);
    expect(toFirst()).toHaveLength(2);
  });

  test("holds an issue that is over a day late, until the next run takes its place", async () => {
    await write(repeating("week"));
    await after(3 * DAY);
    expect(await issues()).toMatchObject([{ status: "held" }]);
    await after(4 * DAY + HOUR);
    expect(await issues()).toMatchObject([{ status: "sent" }]);
  });

  describe("with a round-up", () => {
    let repo;
    const told = () => toFirst().map(({ text }) => text.match(/(?<=releases\/tag\/)[^)]+/g).sort());
    const check = () => makeDue().then(() => scanDue(fromNow(MINUTE)));
    async function roundUp(given) {
      repo = github.addRepo("acme/widget");
      repo.release("v1.0.0", { publishedAt: ago(DAY) });
      const ids = await write({
        ...repeating(),
        content: "News:\n\n{{releases}}",
        projects: ["acme/widget"],
        ...given,
      });
      await check();
      advance(MINUTE);
      return ids;
    }

    test("takes no feed, which only its followers may see", async () => {
      const refusal = { code: "invalid_input" };
      await expect(roundUp({ projects: [`feed:${github.url}/news`] })).rejects.toMatchObject(refusal);
    });

    test("tells each release once, even one seen late, and skips a run with none", async () => {
      const ids = await roundUp();
      await after(HOUR);
      expect([told(), (await viewPost(ada.actor, ids)).skippedAt]).toEqual([[], expect.any(String)]);

      repo.release("v1.1.0", { name: "<i>Hi</i> {{email}}" });
      repo.release("v2.0.0-rc.1");
      repo.release("v1.1.1");
      await check();
      await db().release.updateMany({ where: { tag: "v1.1.1" }, data: { withdrawn: true } });
      repo.release("v1.2.0");
      await after(DAY);
      expect(toFirst()[0].html).toContain("&#x3C;i>Hi&#x3C;/i> {{email}}");
      await check();
      await db().release.updateMany({ where: { tag: "v1.1.1" }, data: { withdrawn: true } });
      await after(DAY);
      await after(DAY);
      expect(told()).toEqual([["v1.1.0"], ["v1.2.0"]]);

      await db().topic.deleteMany();
      await after(HOUR);
      expect((await projectRow("acme/widget")).followedSince).toBeNull();
    });

    test("waits for approval without piling up, and a discarded draft loses nothing", async () => {
      await roundUp({ approval: true });
      repo.release("v1.1.0");
      await check();
      await after(HOUR);
      await after(DAY);
      expect([await issues(), resend.mails]).toMatchObject([
        [{ status: "draft" }],
        [{ to: ["ada@example.com"], subject: "Waiting for approval: Hello" }],
      ]);

      await deletePost(ada.actor, await lastIssue());
      await after(DAY);
      repo.release("v1.2.0");
      await check();
      await sendPost(ada.actor, await lastIssue());
      await work();
      await after(DAY);
      expect([told(), (await issues()).length]).toEqual([[["v1.1.0", "v1.2.0"]], 1]);
    });
  });
});
