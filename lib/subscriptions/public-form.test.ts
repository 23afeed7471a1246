import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { beforeEach, describe, expect, test } from "vitest";
import { Sent } from "@/components/subscribe/sent";
import {
  advance,
  alerts,
  follow,
  github,
  npm,
  operator,
  resend,
  scan,
  send,
  subjects,
  tokenIn,
  told,
  useWorld,
  visitor,
} from "@/e2e/support/world";
import { DAY, HOUR, SECOND } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { previewProject } from "@/lib/projects/preview";
import { confirm, viewConfirmation } from "./confirm";
import { listRepositorySubscriptions } from "./list-subscriptions";
import { requestSample } from "./request-sample";
import { subscribeByApi, subscribeOnPage } from "./subscribe";
import { undoUnsubscribe, unsubscribe, viewUnsubscription } from "./unsubscribe";

useWorld({ GITHUB_TOKEN: "test-token" });

const ADA = "ada@example.com";
const ask = (fields = {}, actor = visitor()) =>
  subscribeOnPage(actor, { project: "acme/widget", email: ADA, ...fields }, "cookie");
const lastConfirmToken = async () => (await send(), tokenIn(resend.mails.at(-1), "confirm"));
const codeOf = (attempt) =>
  attempt.then(
    () => "ok",
    ({ code }) => code,
  );

let repo;
beforeEach(() => {
  repo = github.addRepo("acme/widget", { description: "Buy cheap pills" });
  repo.release("v1.0.0", { body: "The first notes." });
});

test("the form answers alike for a new, unconfirmed, subscribed or throttled address", async () => {
  const answers = [await ask(), await ask()];
  await confirm(visitor(), await lastConfirmToken());
  for (let repeat = 0; repeat < 20; repeat++) answers.push(await ask());
  expect(answers).toEqual(Array(22).fill({ email: ADA, project: "acme/widget", source: "github" }));
});

test("after a mistyped address, trying again starts with the same project, of whatever source", async () => {
  npm.addPackage("widget").publish("1.0.0");
  const sent = { ...(await ask({ project: "npm:widget" })), mail: { transport: "resend" } };
  expect(renderToStaticMarkup(createElement(Sent, sent))).toContain('href="/?repo=npm%3Awidget"');
});

test("a request changes no rule until its own link is used", async () => {
  await follow("acme/widget");
  await ask({ rule: { bump: "minor" } });
  const own = await lastConfirmToken();
  await ask({ rule: { bump: "major" } }, visitor("203.0.113.66"));
  repo.release("v1.0.1");
  await scan();
  await confirm(visitor(), own);
  for (const tag of ["v1.0.2", "v1.1.0"]) repo.release(tag);
  await scan();
  expect(told()).toEqual(["v1.0.1", "v1.1.0"]);
});

test("a confirmation carries none of a stranger's text", async () => {
  await ask({ rule: { include: "call this number" } });
  await send();
  expect(JSON.stringify(resend.mails)).not.toMatch(/call this number|pills/);
});

test("only the browser that asked confirms by itself", async () => {
  await ask();
  const token = await lastConfirmToken();
  const views = await Promise.all(
    ["cookie", "another", undefined].map((cookie) => viewConfirmation(token, cookie)),
  );
  expect(views.map((view) => view.askedInThisBrowser)).toEqual([true, false, false]);
});

describe("throttles", () => {
  const projects = Array.from({ length: 25 }, (_, n) => `acme/p${n}`);
  beforeEach(() => projects.forEach((name) => github.addRepo(name)));

  test("an address gets ten unanswered confirmations, whoever asks; answering one restores it", async () => {
    const codes = [];
    for (const project of projects.slice(0, 12))
      codes.push(await codeOf(subscribeByApi(operator, { project, email: ADA })));
    await ask();
    expect(codes.slice(9)).toEqual(["ok", "rate_limited", "rate_limited"]);
    await confirm(operator, await lastConfirmToken());
    expect(resend.mails).toHaveLength(10);
    await ask();
    await send();
    expect(resend.mails).toHaveLength(11);
  });

  test("the many spellings of one inbox share an allowance", async () => {
    for (let n = 0; n < 40; n++)
      await ask({ email: `a${n % 2 ? "." : ""}da+${n}@gmail.com` }, visitor(`203.0.113.${n}`));
    await send();
    expect(resend.mails.length).toBeLessThanOrEqual(15);
  });

  test("a client gets sixty requests an hour, and the operator any number", async () => {
    const codes = [];
    for (let n = 0; n < 61; n++) codes.push(await codeOf(ask({ email: `u${n}@example.com` })));
    expect(codes.slice(59)).toEqual(["ok", "rate_limited"]);
    expect(await codeOf(ask({}, visitor("203.0.113.2")))).toBe("ok");
    for (let n = 0; n < 70; n++)
      await subscribeByApi(operator, { project: "acme/widget", email: `o${n}@example.com` });
    advance(HOUR / 60);
    expect(await codeOf(ask())).toBe("ok");
  });

  test("a client gets thirty look-ups that reach GitHub, and any number that do not", async () => {
    const preview = (project) => codeOf(previewProject(visitor(), { project }));
    await preview("acme/widget");
    for (let n = 0; n < 40; n++) await preview(`acme/guess-${n}`);
    expect(github.requests).toHaveLength(30);
    expect([await preview("acme/p1"), await preview("acme/widget")]).toEqual(["rate_limited", "ok"]);
  });
});

test("an unconfirmed subscription expires after a week, and its address is forgotten", async () => {
  await follow("acme/widget", "bo@example.com");
  await ask();
  const token = await lastConfirmToken();
  advance(7 * DAY + HOUR);
  expect(await codeOf(confirm(visitor(), token))).toBe("token_not_found");
  await scan();
  expect(await listRepositorySubscriptions(operator, ADA)).toEqual([]);
  expect(await db().address.findMany()).toMatchObject([{ email: "bo@example.com", id: expect.any(Number) }]);
  expect(await listRepositorySubscriptions(operator, "bo@example.com")).toMatchObject([{ confirmed: true }]);
});

test("the week does not run while the confirmation cannot be sent", async () => {
  resend.dailyQuota = 0;
  await ask();
  await send();
  advance(8 * DAY);
  await scan();
  resend.dailyQuota = Infinity;
  advance(HOUR);
  expect(await codeOf(confirm(visitor(), await lastConfirmToken()))).toBe("ok");
});

test("the API says when a repeat was not mailed", async () => {
  const codes = [];
  for (let n = 0; n < 4; n++)
    codes.push(await codeOf(subscribeByApi(operator, { project: "acme/widget", email: ADA })));
  await send();
  expect([codes, resend.mails.length]).toEqual([["ok", "ok", "ok", "rate_limited"], 3]);
});

test.each(["", "test-token"])(
  "a sample is the latest release with its notes, once, and only when confirmed (token %j)",
  async (githubToken) => {
    configure({ GITHUB_TOKEN: githubToken });
    await ask();
    const token = await lastConfirmToken();
    expect(await codeOf(requestSample(visitor(), token))).toBe("not_found");
    await confirm(visitor(), token);
    await Promise.all([1, 2, 3].map(() => requestSample(visitor(), token)));
    await send();
    expect(subjects()).toEqual(["Sample: acme/widget v1.0.0"]);
    expect(alerts()[0].text).toContain("The first notes.");
  },
);

test("an unsubscribe can be undone for a day, with the rule kept", async () => {
  await follow("acme/widget", ADA, { bump: "minor" });
  repo.release("v1.1.0");
  await scan();
  const token = tokenIn(alerts()[0], "unsubscribe");
  await unsubscribe(token);
  await undoUnsubscribe(visitor(), token);
  advance(SECOND);
  for (const tag of ["v1.1.1", "v1.2.0"]) repo.release(tag);
  await scan();
  expect(told()).toEqual(["v1.1.0", "v1.2.0"]);

  await unsubscribe(token);
  advance(DAY + SECOND);
  await undoUnsubscribe(visitor(), token);
  expect(await viewUnsubscription(token)).toMatchObject({ subscribed: false, canUndo: false });
});

test("a rule is previewed against the last year", async () => {
  const history = github.addRepo("acme/history");
  const releases = {
    "v1.0.0": 500,
    "v1.1.0": 300,
    "v1.1.1": 200,
    "v2.0.0-rc.1": 110,
    "v2.0.0": 100,
    "v2.0.1": 10,
  };
  for (const [tag, days] of Object.entries(releases))
    history.release(tag, { publishedAt: new Date(Date.now() - days * DAY) });
  const estimate = async (rule) =>
    (await previewProject(visitor(), { project: "acme/history", rule })).estimate;
  expect(await estimate({})).toEqual({ mails: 4, days: 365 });
  expect((await estimate({ bump: "minor" })).mails).toBe(2);
  expect((await estimate({ prereleases: true, range: "2.x" })).mails).toBe(3);
});
