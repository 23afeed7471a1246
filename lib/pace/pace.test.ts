import { expect, test } from "vitest";
import { POST as submit } from "@/app/(site)/unsubscribe/[token]/submit/route";
import { chatSettings, installBot, useChat } from "@/e2e/support/chat";
import { check } from "@/e2e/support/checks";
import { subscribeDestination } from "@/e2e/support/destinations";
import { ADA, checkThenSend, DAILY, followAll, goTo, start, statuses } from "@/e2e/support/pace";
import { call } from "@/e2e/support/routes";
import {
  advance,
  alerts,
  github,
  npm,
  operator,
  projectRow,
  resend,
  scan,
  send,
  subjects,
  tokenIn,
  useWorld,
  visitor,
} from "@/e2e/support/world";
import { retryDelivery } from "@/lib/delivery-log/retry";
import { editFollowing } from "@/lib/following/edit-following";
import { tidy } from "@/lib/jobs/tidy";
import { readBacklog } from "@/lib/monitoring/state";
import { DAY, fromNow, HOUR, SECOND } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { confirm, viewConfirmation } from "@/lib/subscriptions/confirm";
import { subscribeByApi, subscribeOnPage } from "@/lib/subscriptions/subscribe";
import { endHold } from "@/lib/summaries/seek-evidence";
import { viewDigestLink } from "./digest-link";
import { setPace } from "./set-pace";

const BERLIN = "Europe/Berlin";
const NIGHT = { from: "22:00", to: "07:00" };

useWorld({ ...chatSettings, GITHUB_TOKEN: "test-token" });
useChat();

const post = (token: string, fields: Record<string, string>) =>
  call(submit, { params: { token }, body: new URLSearchParams(fields), headers: {} });

test("a digest waits without being late, leads with what matters, and drops what was withdrawn", async () => {
  const { repos, log } = await start(DAILY, ["a-minor", "b-major", "c-fix", "d-pulled"]);
  repos[0].release("v1.1.0", { body: "* Add a <b>bold</b> `<script>` option" });
  repos[0].release("v1.2.0");
  repos[1].release("v2.0.0");
  repos[2].release("v1.0.1", { body: "Fixes CVE-2030-1234 in the parser" });
  repos[3].release("v1.1.0");
  await scan();
  repos[3].deleteRelease("v1.1.0");
  await scan();
  advance(2 * HOUR);
  await scan();
  expect(alerts()).toEqual([]);
  expect((await readBacklog()).find(({ work }) => work === "send")).toMatchObject({ due: 0 });
  const waiting = (await log()).find(({ status }) => status === "queued");
  expect(waiting?.hold?.message).toMatch(/^Waits for the daily digest on \w+ \d+ \w+, 09:00, UTC\.$/);

  goTo(9);
  await send();
  expect(subjects()).toEqual(["Daily digest: acme/c-fix v1.0.1, acme/b-major v2.0.0 and 1 more"]);
  const [{ text, html }] = alerts();
  expect(text).toMatch(/4 releases of 3 projects · \d+ \w+, 09:00 to \d+ \w+, 09:00, UTC/);
  expect(text).toContain("v1.0.1 (security, patch)");
  expect(text).toMatch(/acme\/a-minor\nv1\.2\.0.*\nv1\.1\.0/);
  expect(text + html).not.toContain("d-pulled");
});

test("overdue digests go as one, a failed one is retried as one, and an emptied one not at all", async () => {
  const { repos, log, actor, workspaceId } = await start(DAILY, ["a", "b"]);
  await db().provider.create({ data: { id: "sending", pausedUntil: fromNow(3 * DAY) } });
  for (const repo of repos) {
    repo.release("v1.1.0");
    await scan();
    advance(2 * DAY);
  }
  await tidy({ cursor: "0" } as never);
  await send();
  expect(subjects()).toEqual(["Daily digest: acme/a v1.1.0, acme/b v1.1.0"]);

  await db().delivery.updateMany({ data: { status: "failed" } });
  await retryDelivery(actor, workspaceId, (await log())[0].id);
  await send();
  expect(subjects()).toEqual([subjects()[0], subjects()[0]]);

  repos[0].release("v1.2.0");
  await scan();
  // As when it is withdrawn while a worker holds the delivery.
  await db().release.updateMany({ where: { tag: "v1.2.0" }, data: { withdrawn: true } });
  goTo(9);
  await send();
  expect(await statuses()).toEqual(["sent", "sent", "cancelled"]);
  expect(alerts()).toHaveLength(2);
});

test("quiet hours hold news for one message, and a new pace moves what waits", async () => {
  const { repos, choose, log } = await start({ quiet: NIGHT }, ["a", "b"]);
  goTo(23);
  for (const repo of repos) repo.release("v1.1.0");
  await scan();
  expect(alerts()).toEqual([]);
  goTo(7);
  await send();
  expect(subjects()).toEqual(["Held in quiet hours: acme/a v1.1.0, acme/b v1.1.0"]);

  await choose(DAILY);
  repos[0].release("v1.2.0");
  await scan();
  const { nextDigest } = await choose({ every: "week", weekday: 3, at: "17:30", timeZone: BERLIN });
  expect(nextDigest?.inWords).toMatch(/^Wed .*17:30$/);
  expect((await log())[0].nextTryAt).toBe(nextDigest?.at);
  await choose({});
  await send();
  expect(subjects().slice(1)).toEqual(["New release: acme/a v1.2.0"]);
});

test("what an outage or a retry carries into quiet hours waits for their end", async () => {
  const { repos } = await start({ quiet: NIGHT }, ["a", "b"]);
  await db().provider.create({ data: { id: "sending", pausedUntil: fromNow(HOUR) } });
  for (const repo of repos) repo.release("v1.1.0");
  await scan();
  const { id } = await db().delivery.findFirstOrThrow({ where: { kind: "event" } });
  await db().delivery.update({ where: { id }, data: { attempts: 3 } });
  goTo(23);
  await send();
  expect(alerts()).toEqual([]);
  goTo(7);
  await send();
  expect(subjects()).toEqual(["Held in quiet hours: acme/a v1.1.0, acme/b v1.1.0"]);
});

test("a package's wait for notes neither splits its digest nor brings it forward", async () => {
  const { repos, emailId } = await start(DAILY, ["a"]);
  const pkg = npm.addPackage("b", { repository: "git+https://github.com/acme/b.git" });
  pkg.publish("1.0.0", { at: fromNow(-DAY) });
  await subscribeDestination(emailId!, "npm:b");
  advance(SECOND);
  repos[0].release("v1.1.0");
  pkg.publish("1.1.0");
  await check();
  // As if it had been found just before the digest's time, so that its wait ends after that.
  const { id, plannedAt } = await db().delivery.findFirstOrThrow({
    where: { key: { contains: "1.1.0", not: { contains: "v1.1.0" } } },
  });
  const until = new Date(+plannedAt! + HOUR);
  const wait = () => db().delivery.update({ where: { id }, data: { dueAt: until } });
  await wait();
  await endHold(0, (await projectRow("b")).id, until);
  expect((await db().delivery.findUniqueOrThrow({ where: { id } })).dueAt).toEqual(plannedAt);
  await wait();
  goTo(9);
  await send();
  expect(subjects()).toEqual(["Daily digest: acme/a v1.1.0, b 1.1.0"]);
});

test("five projects at once are five mails, and six are one summary", async () => {
  const { repos } = await start({}, [..."abcdef"]);
  for (const repo of repos.slice(1)) repo.release("v1.1.0");
  await checkThenSend();
  expect(subjects().sort()).toEqual([..."bcdef"].map((name) => `New release: acme/${name} v1.1.0`));
  for (const repo of repos) repo.release("v1.2.0");
  await checkThenSend();
  expect(subjects().slice(5)).toEqual(["New releases: acme/a v1.2.0, acme/b v1.2.0 and 4 more"]);
});

test("a chat gets a burst, and a digest, as one message each", async () => {
  const { id, messages } = await (await installBot("discord")).addDestination();
  const repos = await followAll(id, [..."abcdefghijklmnopqrstuvwxy"]);
  for (const [tag, pace] of [
    ["v1.1.0", {}],
    ["v1.2.0", { every: "hour", timeZone: "UTC" }],
  ] as const) {
    goTo(12);
    await setPace(id, pace);
    for (const repo of repos) repo.release(tag, { body: "* Add an option" });
    await checkThenSend();
    advance(HOUR);
    await send();
  }
  expect(messages.map(({ text }) => /^\*\*(.*)\*\* · 25 releases of 25 projects/.exec(text)?.[1])).toEqual([
    "New releases",
    "Hourly digest",
  ]);
  expect(messages[1].text).toContain("Also: acme/k v1.2.0, acme/l v1.2.0, ");
  expect(await db().job.count({ where: { kind: "amend" } })).toBe(0);
});

test("a digest's link shows only its projects, drops one, ends all, and undoes just that", async () => {
  const { repos, actor, workspaceId } = await start(DAILY, ["a", "b", "secret", "paused"]);
  const subscriptions = () => db().subscription.findMany({ orderBy: { id: "asc" } });
  const states = async () => (await subscriptions()).map(({ status }) => status).join(" ");
  const [a, , secret, paused] = (await subscriptions()).map(({ id }) => id);
  await editFollowing(actor, workspaceId, { action: "pause", subscriptionIds: [paused] });
  for (const repo of repos.slice(0, 2)) repo.release("v1.1.0");
  await scan();
  goTo(9);
  await send();
  const token = tokenIn(alerts()[0], "unsubscribe");
  expect(alerts()[0].headers["List-Unsubscribe"]).toContain(token);
  expect((await viewDigestLink(token))?.projects.map(({ name }) => name)).toEqual(["acme/a", "acme/b"]);

  await post(token, { intent: "one", drop: String(secret) });
  await post(token, { intent: "one", drop: String(a) });
  expect(await states()).toBe("ended active active paused");

  repos[1].release("v1.2.0");
  advance(SECOND);
  await scan();
  for (let clicks = 0; clicks < 2; clicks++)
    expect((await post(token, { "List-Unsubscribe": "One-Click" })).status).toBe(200);
  expect(await states()).toBe("ended ended ended ended");
  await post(token, { intent: "undo" });
  expect(await states()).toBe("ended active active paused");
  goTo(9);
  await send();
  expect(subjects()[1]).toBe("Daily digest: acme/b v1.2.0");

  await post(token, { intent: "unsubscribe" });
  advance(2 * DAY);
  await post(token, { intent: "undo" });
  expect(await viewDigestLink(token)).toMatchObject({ stopped: true, canUndo: false });
  advance(90 * DAY);
  await tidy({ cursor: "0" } as never);
  expect(await viewDigestLink(token)).toBeNull();
});

test("a public pace waits for its confirmation, and no choice keeps it", async () => {
  for (const name of "abc") github.addRepo(`acme/${name}`).release("v1.0.0");
  const pace = async () => (await db().destination.findFirstOrThrow()).pace;
  async function link(asking: Promise<unknown>) {
    await asking;
    await send();
    return tokenIn(resend.mails.at(-1), "confirm");
  }
  const first = await link(
    subscribeOnPage(visitor(), { project: "acme/a", email: ADA, pace: DAILY }, "browser"),
  );
  expect(await viewConfirmation(first, undefined)).toMatchObject({ pace: DAILY, choosesPace: true });
  expect(await pace()).toEqual({});
  await confirm(operator, first);
  await confirm(
    operator,
    await link(subscribeOnPage(visitor(), { project: "acme/b", email: ADA }, "browser")),
  );
  expect(await pace()).toEqual(DAILY);
  await confirm(operator, await link(subscribeByApi(operator, { project: "acme/c", email: ADA, pace: {} })));
  await confirm(operator, first);
  expect(await pace()).toEqual({});
});
