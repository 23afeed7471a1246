import { expect, test } from "vitest";
import { createMember } from "@/e2e/support/members";
import {
  addWidget,
  check,
  enrichment,
  EXCERPT,
  followed,
  looks,
  NOTES,
  openai,
  useSummaries,
  work,
} from "@/e2e/support/summaries";
import { advance, alerts, follow, github, send } from "@/e2e/support/world";
import { follow as followIn } from "@/lib/following/follow";
import { viewRelease } from "@/lib/inbox/view-release";
import { lazily } from "@/lib/jobs/job";
import { runJobs } from "@/lib/jobs/run-jobs";
import { DAY, fromNow, HOUR, MINUTE, now, SECOND } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { makeDue } from "@/lib/scanning/make-due";
import { createMeter } from "@/lib/scanning/meter";
import { scanDue } from "@/lib/scanning/scan-due";
import { findSource } from "@/lib/sources";
import { tick } from "@/lib/tick/tick";

useSummaries();

test("a package that names its repository as it once was called is one release with it", async () => {
  const { repo, pkg } = await followed();
  repo.rename("acme/kit");
  await follow("acme/kit");
  repo.release("v1.1.0");
  await check();
  pkg.publish("1.1.0");
  await check();
  await work(MINUTE);
  expect(alerts()).toHaveLength(1);
});

test("one tick mails a check's versions together, with their notes, whatever the model does", async () => {
  const { repo, pkg } = await followed();
  openai.fail(500, { times: Infinity });
  for (const version of ["1.1.0", "1.2.0", "1.3.0"]) {
    repo.release(`v${version}`, { body: NOTES });
    pkg.publish(version);
  }
  await tick({ all: true });
  expect(alerts()).toHaveLength(1);
  for (const tag of ["v1.1.0", "v1.3.0"])
    expect(alerts()[0].html).toContain(`github.com/acme/widget/blob/${tag}/docs/guide.md`);
  expect(alerts()[0].html).toContain("https://github.com/acme/widget/issues/12");
});

test("mail that is due later for another reason stays so, and then has the summary", async () => {
  const { repo, pkg } = await followed();
  repo.release("v1.1.0", { body: NOTES });
  pkg.publish("1.1.0");
  await makeDue();
  await scanDue(fromNow(MINUTE));
  await db().delivery.updateMany({ where: { kind: "event" }, data: { dueAt: fromNow(HOUR) } });
  await work();
  expect(alerts()).toEqual([]);
  await work(HOUR);
  for (const part of [alerts()[0].html, alerts()[0].text])
    expect(part).toContain("Summary written by a model");
});

test("a followed repository's release needs no request, and shares its summary with the package's", async () => {
  const { repo, pkg } = await followed();
  await follow("acme/widget", "bob@example.com");
  repo.release("v1.1.0", { body: NOTES });
  await check();
  github.requests.length = 0;
  pkg.publish("1.1.0");
  await check();
  expect(await db().enrichment.findMany()).toMatchObject([
    { byModel: true },
    { byModel: true, tag: "v1.1.0" },
  ]);
  expect([github.requests.filter(({ kind }) => kind === "rest"), openai.requests.length]).toEqual([[], 1]);
});

test("the inbox gets a monorepo's notes without a model call, even where GitHub cannot list every tag", async () => {
  const { repo, pkg } = addWidget("@acme/core", "packages/core");
  const { actor, workspaceId, inboxId } = await createMember();
  await followIn(actor, workspaceId, { projects: "npm:@acme/core", destinationId: inboxId });
  for (const tag of ["v1.1.0", "cli-v1.1.0", "core-v1.0.0", "core-v1.1.0"])
    repo.release(tag, { body: `${NOTES} in ${tag}` });
  github.fail(502, { times: Infinity, when: ({ path }) => path.endsWith("/matching-refs/tags/") });
  advance(SECOND);
  pkg.publish("1.1.0");
  await check();
  expect(await viewRelease(actor, workspaceId, (await enrichment()).releaseId)).toMatchObject({
    notes: {
      html: expect.stringContaining("https://github.com/acme/widget/blob/core-v1.1.0/docs/guide.md"),
    },
    compareUrl: "https://github.com/acme/widget/compare/core-v1.0.0...core-v1.1.0",
  });
  expect(openai.requests).toEqual([]);
});

test("a version's tag is found in the list of tags where GitHub has no refs, and an empty repository has none", async () => {
  const repo = github.addRepo("acme/widget");
  const query = {
    repository: "acme/widget",
    package: { name: "widget", directory: null },
    version: "1.1.0",
    previous: "1.0.0",
  };
  const find = () => findSource("github").evidence.find(query, createMeter("visitor"));
  expect(await find()).toEqual({ kind: "untagged", name: "acme/widget" });

  for (const tag of ["v1.0.0", "v1.1.0"]) repo.release(tag, { body: `Notes of ${tag}` });
  github.fail(404, { times: Infinity, when: ({ path }) => path.includes("/matching-refs/") });
  expect(await find()).toMatchObject({
    tag: "v1.1.0",
    previousTag: "v1.0.0",
    release: { notes: "Notes of v1.1.0" },
  });
});

test("a draft and a private repository give nothing, and a rate limit uses up no look", async () => {
  const { repo, pkg } = await followed();
  repo.release("v1.1.0", { body: NOTES, draft: true });
  pkg.publish("1.1.0");
  github.fail({ secondaryLimit: 403, retryAfter: 600 });
  await check();
  expect(alerts()).toHaveLength(1);
  await work(11 * MINUTE);
  repo.publish("v1.1.0");
  repo.private = true;
  await work(HOUR);
  expect(await enrichment()).toMatchObject({ state: "pending", notesUrl: null, tag: null });
  expect((await db().job.findFirstOrThrow({ where: { kind: "evidence" } })).cursor).toEqual({ looks: 2 });
});

test.each([
  ["at once where there are no releases", false, 1],
  ["at the last look where notes are to be expected", true, 6],
])("commits are summarised %s", async (_, hasReleases, count) => {
  const { repo, pkg } = await followed();
  if (!hasReleases) repo.deleteRelease("v1.0.0");
  for (const message of ["fix: close idle sockets\n\nDetails", "chore: lint", "1.1.0"]) repo.commit(message);
  repo.tag("v1.1.0");
  pkg.publish("1.1.0");
  await check();
  expect((await enrichment()).compareUrl).toContain("v1.0.0...v1.1.0");
  for (let look = 1; look < count; look++) await work(DAY);
  expect(looks()).toHaveLength(count);
  expect(openai.requests.map(({ body }) => body.messages[1].content)).toEqual([
    "Commits:\n\n- (fix) fix: close idle sockets\n\nChanged files:\n\nindex.js",
  ]);
});

test.each([
  ["no key", () => configure({ OPENAI_API_KEY: undefined }), 0],
  ["an outage", () => openai.fail(503, { times: Infinity }), 3],
  ["a conflict", () => openai.fail(409, { times: Infinity }), 3],
  ["an empty account", () => openai.fail("insufficient_quota"), 1],
  ["an answer that is cut off", () => openai.fail("length"), 1],
  ["an answer without end", () => openai.fail("endless"), 1],
])("with %s the excerpt stands in", async (_, arrange, calls) => {
  const { repo, pkg } = await followed();
  arrange();
  repo.release("v1.1.0", { body: NOTES });
  pkg.publish("1.1.0");
  await check();
  for (const wait of [MINUTE, 5 * MINUTE]) await work(wait);
  expect(await enrichment()).toMatchObject({ state: "ready", byModel: false, summary: EXCERPT });
  expect(openai.requests).toHaveLength(calls);
});

test("a server's own word for a finished answer will do", async () => {
  const { repo, pkg } = await followed();
  openai.fail("eos");
  repo.release("v1.1.0", { body: NOTES });
  pkg.publish("1.1.0");
  await check();
  expect((await enrichment()).byModel).toBe(true);
});

test("what falls due during a model's call is sent without waiting for it", async () => {
  const { repo, pkg } = await followed();
  configure({ OPENAI_TIMEOUT: "1h" });
  openai.fail("stall");
  repo.release("v1.1.0", { body: NOTES });
  pkg.publish("1.1.0");
  await makeDue();
  await scanDue(fromNow(MINUTE));
  await runJobs(fromNow(MINUTE), "evidence");
  await send();
  // This one's mail is held for a look, which begins beside the other's model call.
  pkg.publish("1.2.0");
  await makeDue();
  await scanDue(fromNow(MINUTE));
  const working = work();
  const calledAndSent = () => [openai.requests.length, alerts("ada@example.com").length];
  await expect.poll(calledAndSent, { timeout: 20_000 }).toEqual([1, 2]);
  openai.reset();
  await working;
});

test("a stalled model times out, and the daily cap holds until midnight", async () => {
  const { repo, pkg } = await followed();
  configure({ SUMMARY_DAILY_CAP: "1", OPENAI_TIMEOUT: "1s" });
  advance(DAY - (Date.now() % DAY));
  const lift = openai.fail("stall");
  const release = (version) => (repo.release(`v${version}`, { body: NOTES }), pkg.publish(version), check());
  await release("1.1.0");
  await work(MINUTE);
  expect(await enrichment()).toMatchObject({ state: "ready", byModel: false });
  lift();
  configure({ OPENAI_TIMEOUT: undefined });
  advance(DAY);
  await release("1.2.0");
  expect((await enrichment()).byModel).toBe(true);
});

test("under QStash, what can wait falls due with a scheduled tick", () => {
  const keys = { QSTASH_TOKEN: "t", QSTASH_CURRENT_SIGNING_KEY: "a", QSTASH_NEXT_SIGNING_KEY: "b" };
  const time = new Date(`${now().getFullYear()}-01-01T10:03:00Z`);
  expect(lazily(time)).toEqual(time);
  configure(keys);
  expect(lazily(time).toISOString()).toContain("T10:10:00");
  configure({ QSTASH_TOKEN: undefined });
});
