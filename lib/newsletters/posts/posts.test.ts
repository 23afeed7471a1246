import { describe, expect, test, vi } from "vitest";
import { GET as healthcheck } from "@/app/healthcheck/route";
import { GET as getPost } from "@/app/post/get/[id]/route";
import { POST as schedule } from "@/app/post/schedule/route";
import {
  ada,
  after,
  HELLO,
  jobs,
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
import { call } from "@/e2e/support/routes";
import { advance, operator, resend, tokenIn, useWorld } from "@/e2e/support/world";
import { floorTo, fromNow, HOUR, MINUTE, SECOND } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { discardQueued } from "@/lib/recovery/discard-queued";
import { cancelPost, sendPost } from "./control-post";
import { renderForArchive } from "./public-posts";
import { replacePost } from "./save-post";
import { testPost } from "./test-post";

// Work happens only when a test asks for it.
vi.mock("@/lib/scheduling/start-work");

useWorld();
useTopic();

const setFields = (fields) => db().reader.updateMany({ where: { email: READERS[0] }, data: { fields } });
const refusal = (field, message) => ({
  extra: { details: [{ field, message: expect.stringMatching(message) }] },
});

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

  test("no field makes an encoded word of a subject, alone or with what stands before it", async () => {
    await setFields({ name: "?utf-8?q?a?= =?utf-8?q?=0D=0A?=" });
    await write({ title: "For ={{name}}" });
    await work();
    expect(toFirst()[0].subject).toBe("For = ?utf-8?q?a?= = ?utf-8?q?=0D=0A?=");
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

  test("a topic holds 1,000 unsent posts", async () => {
    const draft = { topicId, status: "draft", title: "Hi", content: "Hi", createdAt: new Date() };
    await db().post.createMany({ data: [...Array(999).fill(draft), { ...draft, status: "sent" }] });
    await write();
    await expect(write()).rejects.toMatchObject(refusal("title", /1,000 unsent posts/));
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
