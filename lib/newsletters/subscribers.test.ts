import { expect, test } from "vitest";
import { POST as createUser } from "@/app/createUser/route";
import { GET as usersOf } from "@/app/subscription/getUsersByTopicId/[topicId]/route";
import { POST as subscribe } from "@/app/subscription/subscribe/route";
import { createMember } from "@/e2e/support/members";
import { addReaders, addTopic } from "@/e2e/support/readers";
import { call } from "@/e2e/support/routes";
import {
  A,
  B,
  C,
  NONE,
  codeOf,
  importFile,
  leave,
  listed,
  readerRow,
  suppress,
  textOf,
} from "@/e2e/support/topic-lists";
import {
  advance,
  API_KEY,
  github,
  operator,
  resend,
  send,
  tokenIn,
  useWorld,
  visitor,
} from "@/e2e/support/world";
import { deleteAccount, DELETION_PHRASE } from "@/lib/accounts/delete-account";
import { exportAccount } from "@/lib/accounts/export-account";
import { runJobs } from "@/lib/jobs/run-jobs";
import { DAY, fromNow, HOUR, MINUTE, SECOND } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { confirmByLink, undoByLink, unsubscribeByLink } from "@/lib/subscriptions/by-link";
import { archiveFeed } from "./archive/archive-feed";
import { viewArchiveFigures } from "./archive/archive-figures";
import { countReading } from "./archive/count-reading";
import { viewArchivedPost } from "./archive/view-archive";
import { addReader, removeReader } from "./readers/edit-readers";
import { viewReaderLink } from "./readers/links";
import { countReaders } from "./readers/list-readers";
import { leaveNewsletter, listOwnNewsletters } from "./readers/own-newsletters";
import { readerToken } from "./readers/token";
import { viewSignUp } from "./sign-up/confirm-sign-up";
import { requestSignUp } from "./sign-up/request-sign-up";
import { requireTopic } from "./topics/access";
import { changeTopic, createTopic } from "./topics/edit-topics";
import { listTopics } from "./topics/list-topics";
import { setPermission } from "./topics/permissions";
import { viewPublicTopic } from "./topics/public-topic";

useWorld({ GITHUB_TOKEN: "test-token" });

const tidyAfter = (time) => (advance(time), runJobs(fromNow(MINUTE)));
const confirmToken = async (email = A) => (await send(), tokenIn(resend.mailsTo(email).at(-1), "confirm"));

test("only operators, and workspaces that they allow, have topics", async () => {
  const [{ actor, workspaceId }, boss] = [await createMember(A), await createMember(B, { isOperator: true })];
  expect(await codeOf(createTopic(actor, workspaceId, { name: "Ours" }))).toBe("newsletters_off");
  expect(await codeOf(setPermission(actor, workspaceId, { allowed: true }))).toBe("not_found");
  const site = await createTopic(boss.actor, boss.workspaceId, { name: "The site's" });
  expect(site.workspaceId).toBeNull();

  await setPermission(boss.actor, workspaceId, { allowed: true });
  const { id } = await createTopic(actor, workspaceId, { name: "Ours", signUp: true });
  expect((await listTopics(actor, workspaceId, {})).items).toMatchObject([{ id }]);
  expect(await codeOf(requireTopic(actor, site.id))).toBe("not_found");

  await setPermission(boss.actor, workspaceId, { allowed: false });
  expect(await codeOf(requireTopic(actor, id))).toBe("not_found");
  expect(await codeOf(viewPublicTopic(id))).toBe("not_found");
  expect((await listTopics(actor, workspaceId, {})).items).toEqual([]);
});

test("requests that come together make no more than 50 topics", async () => {
  const { actor, workspaceId } = await createMember();
  for (let count = 0; count < 49; count++) await addTopic({ id: count + 1, workspaceId });
  const asked = Array.from({ length: 5 }, () => codeOf(createTopic(actor, workspaceId, { name: "News" })));
  expect((await Promise.all(asked)).filter((code) => code === "invalid_input")).toHaveLength(4);
  expect(await db().topic.count()).toBe(50);
});

test("the newsletter service's calls about users", async () => {
  const { status, body: user } = await call(createUser, {
    body: JSON.stringify({ email: "A@example.com", name: "Zoë" }),
    // As `curl -d` sends it.
    headers: { "x-api-key": API_KEY, "content-type": "application/x-www-form-urlencoded" },
  });
  expect([status, user]).toEqual([200, { id: expect.any(Number), email: A }]);
  await tidyAfter(3 * DAY);
  const join = (body) => call(subscribe, { body: { userId: user.id, topicId: 0, ...body } });
  const users = async (topicId) => (await call(usersOf, { params: { topicId } })).body;
  expect(await users("0")).toEqual([]);
  expect((await join({})).body).toEqual({ user_id: user.id, topic_id: 0 });
  expect(await users("0")).toEqual([{ user_id: user.id, email: A }]);
  expect(await listed(0)).toMatchObject([{ fields: { name: "Zoë" } }]);

  const refused = [
    await call(createUser, { body: { email: A } }),
    await join({}),
    await call(createUser, { body: { email: "nope" } }),
    await join({ topicId: 1.5 }),
    await call(usersOf, { params: { topicId: "x" } }),
    await join({ userId: user.id + 1, topicId: 9 }),
    await call(usersOf, {
      params: { topicId: "0" },
      headers: { "x-api-key": (await createMember(B)).apiKey },
    }),
  ];
  expect(refused.map(({ status }) => status)).toEqual([409, 409, 400, 400, 400, 404, 401]);
  await leave(A, 0);
  expect((await join({})).status).toBe(409);
  expect(await users("0")).toEqual([]);
  expect(await db().topic.count()).toBe(1);
});

test("an unsubscribe outlives the row's removal and the account, and only a confirmation lifts it", async () => {
  await addTopic({ id: 7, signUp: true });
  await importFile(`${A},One\n${B},Two\n${C},Three`);
  await leave(A);
  for (const email of [A, C]) await removeReader(operator, 7, (await readerRow(email)).id);
  await deleteAccount((await createMember(B)).actor, { confirm: DELETION_PHRASE });
  expect(await listed()).toEqual([]);
  expect((await readerRow(B)).fields).toEqual({});
  await tidyAfter(400 * DAY);
  expect(await db().address.count({ where: { email: C } })).toBe(0);

  expect((await importFile(`${A}\n${B}\n${C}`)).body).toEqual({ ...NONE, added: 1, suppressed: 2 });
  expect(await codeOf(addReader(operator, 7, { email: A }))).toBe("invalid_input");
  await requestSignUp(visitor(), 7, { email: A });
  expect((await countReaders(7)).subscribed).toBe(1);
  await confirmByLink(visitor(), await confirmToken());
  expect((await countReaders(7)).subscribed).toBe(2);
});

test("someone who was removed can be added again, unless they then used an old link", async () => {
  await importFile(`${A}\n${B}`);
  for (const email of [A, B]) await removeReader(operator, 7, (await readerRow(email)).id);
  await leave(A);
  expect((await importFile(`${A}\n${B}`)).body).toEqual({ ...NONE, added: 1, suppressed: 1 });
  expect(await listed()).toMatchObject([{ email: B, status: "subscribed" }]);
});

test("the form answers alike, floods nobody, and mails nothing that a stranger typed", async () => {
  await addTopic({ id: 7, signUp: true, name: "Tips & <tricks>" });
  const ask = (email) => requestSignUp(visitor(), 7, { email, name: "Buy pills" });
  await importFile(`${B}\n${C}`);
  await suppress(C);
  for (const email of [A, A, A, A, A, B, C]) expect(await ask(email)).toEqual({ email });
  await send();
  expect([A, B, C].map((email) => resend.mailsTo(email).length)).toEqual([3, 1, 0]);
  expect(resend.mails[0]).toMatchObject({
    subject: "Confirm your subscription to Tips & <tricks>",
    html: expect.stringContaining("&lt;tricks&gt;"),
  });
  expect(JSON.stringify([resend.mails, await listed()])).not.toContain("pills");
  expect(await db().reader.count()).toBe(2);

  const token = await confirmToken();
  await tidyAfter(8 * DAY);
  expect(await codeOf(confirmByLink(visitor(), token))).toBe("token_not_found");
  expect(await db().address.count({ where: { email: A } })).toBe(0);
});

test("one confirmation covers the topic and its project's releases", async () => {
  github.addRepo("acme/widget").release("v1.0.0");
  await addTopic({ id: 7, signUp: true });
  await changeTopic(operator, 7, { project: "acme/widget" });
  await requestSignUp(visitor(), 7, { email: A, name: "Zoë", releases: "on" }, "cookie");
  const token = await confirmToken();
  expect(resend.mails.map(({ subject }) => subject)).toEqual([
    "Confirm your subscription to Release notes and the releases of acme/widget",
  ]);
  expect(await viewSignUp(token, "other")).toMatchObject({
    askedInThisBrowser: false,
    unsubscribeToken: null,
  });
  expect(await db().subscription.count()).toBe(0);
  await confirmByLink(visitor(), token);
  expect(await listed()).toEqual([{ email: A, status: "subscribed", fields: { name: "Zoë" } }]);
  expect(await db().subscription.findMany()).toMatchObject([{ status: "active" }]);

  await unsubscribeByLink((await viewSignUp(token, "cookie")).unsubscribeToken);
  expect(await codeOf(confirmByLink(visitor(), token))).toBe("token_not_found");
});

test("an unsubscribe is put down to its post, can be undone for a day, and cannot be forged", async () => {
  await importFile(`${A}\n${B}`);
  const token = readerToken(await readerRow(A), 5);
  const forged = readerToken(await readerRow(B)).slice(0, 8) + token.slice(8);
  expect(await codeOf(unsubscribeByLink(forged))).toBe("token_not_found");
  await unsubscribeByLink(token);
  expect(await readerRow(A)).toMatchObject({ status: "ended", endedByPostId: 5 });
  await undoByLink(visitor(), token);
  expect(await readerRow(A)).toMatchObject({ status: "active", endedAt: null });
  await unsubscribeByLink(token);
  advance(DAY);
  await undoByLink(visitor(), token);
  expect(await viewReaderLink(token)).toMatchObject({ subscribed: false, canUndo: false });
});

test("a signed-in reader sees, exports and ends their newsletters", async () => {
  const { actor, workspaceId } = await createMember(A);
  await importFile(`${A},One`);
  await addReaders((await addTopic({ workspaceId })).id, 2);
  expect(JSON.parse(await textOf(exportAccount(actor)))).toMatchObject({
    user: { newsletters: [{ topicId: 7, subscribed: true, fields: { name: "One" } }] },
    workspaces: [
      { topics: [{ name: "Release notes" }], subscribers: [{ email: "reader-1@example.com" }, {}] },
    ],
  });
  await leaveNewsletter(actor, { topicId: 7 });
  expect((await listOwnNewsletters(actor)).items).toMatchObject([{ subscribed: false }]);
});

const addPost = async (status, topicId = 7) =>
  (
    await db().post.create({
      data: {
        topicId,
        status,
        title: status,
        content: "Hello",
        createdAt: new Date(),
        startedAt: new Date(),
      },
    })
  ).id;

test("the archive shows only what has gone out, in a topic that turned it on", async () => {
  await addTopic({ id: 7, archive: true });
  await addTopic({ id: 8, signUp: true });
  const [sent, draft, other] = [await addPost("sent"), await addPost("draft"), await addPost("sent", 8)];
  expect((await archiveFeed(7)).entries).toMatchObject([
    { title: "sent", html: expect.stringContaining("Hello") },
  ]);
  const attempts = [
    viewArchivedPost(7, sent),
    viewArchivedPost(7, draft),
    viewArchivedPost(7, other),
    viewArchivedPost(8, other),
    archiveFeed(8),
  ];
  expect(await Promise.all(attempts.map(codeOf))).toEqual(["ok", ...Array(4).fill("not_found")]);
});

test("a showing counts once, and claims no more time than has passed", async () => {
  await addTopic({ id: 7, archive: true });
  const postId = await addPost("sent");
  const show = async () => (await viewArchivedPost(7, postId)).ticket;
  const [ticket, stale] = [await show(), await show()];
  advance(10 * MINUTE);
  for (const report of [
    { ticket },
    { ticket },
    { ticket: ticket.replace(/\.\w{18}\./, ".0.") },
    { ticket, seconds: 1e9 },
    { ticket, seconds: 1 },
  ])
    await countReading(report);
  advance(2 * HOUR + SECOND);
  await countReading({ ticket: stale });
  const fresh = await show();
  await db().throttle.update({ where: { key: `readings:view:${postId}` }, data: { fullAt: fromNow(DAY) } });
  await countReading({ ticket: fresh });

  const {
    posts: [post],
    days,
  } = await viewArchiveFigures(operator, 7);
  expect([post.views, Math.floor(post.readSeconds / 60)]).toEqual([1, 10]);
  expect(days.reduce((sum, { views }) => sum + views, 0)).toBe(1);
});
