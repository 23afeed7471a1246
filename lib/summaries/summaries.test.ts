import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { POST as discordInteractions } from "@/app/discord/interactions/route";
import { POST as slackTrack } from "@/app/slack/npmtrack/route";
import { startOpenAi } from "@/e2e/stand-ins/openai";
import { chatSettings, discord, installBot, slack, useChat } from "@/e2e/support/chat";
import { discordCommand, slashCommand } from "@/e2e/support/chat-requests";
import { createMember } from "@/e2e/support/members";
import { call } from "@/e2e/support/routes";
import { advance, alerts, follow, github, npm, projectRow, useWorld } from "@/e2e/support/world";
import { pauseSending, resumeSending } from "@/lib/delivery/pause-sending";
import { follow as followIn } from "@/lib/following/follow";
import { viewRelease } from "@/lib/inbox/view-release";
import { lazily } from "@/lib/jobs/job";
import { runJobs } from "@/lib/jobs/run-jobs";
import { DAY, fromNow, HOUR, MINUTE, now, SECOND } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { makeDue } from "@/lib/scanning/make-due";
import { scanDue } from "@/lib/scanning/scan-due";
import { workOff } from "@/lib/scheduling/work-off";
import { tick } from "@/lib/tick/tick";

const openai = await startOpenAi();
afterAll(openai.close);

const NOTES =
  "- Add streaming replies (#12), as in [the guide](docs/guide.md)\n- **Breaking:** `max_size` is in bytes";
const EXCERPT = "- **Breaking:** `max_size` is in bytes\n- Add streaming replies, as in the guide";

async function work(after = 0) {
  advance(after);
  await workOff(fromNow(MINUTE));
}

/** Checks every project, then skips the moment that a chat waits for more news. */
async function check() {
  await makeDue();
  await scanDue(fromNow(MINUTE));
  await work(2 * SECOND);
}

function addWidget(name = "widget", directory?: string) {
  const repo = github.addRepo("acme/widget");
  const pkg = npm.addPackage(name, {
    repository: { url: "git+https://github.com/acme/widget.git", directory },
  });
  pkg.publish("1.0.0");
  return { repo, pkg };
}

/** A package with notes for its last version, followed by mail and from some channels. */
async function followed(channel?: "slack" | "discord", count = 1) {
  const { repo, pkg } = addWidget();
  repo.release("v1.0.0");
  await follow("npm:widget");
  const bot = channel && (await installBot(channel));
  const rooms = bot
    ? await Promise.all(Array.from({ length: count }, (_, n) => bot.addDestination(`room-${n}`)))
    : [];
  const { id: projectId, followedSince: confirmedAt } = await projectRow("widget");
  await db().subscription.createMany({
    data: rooms.map(({ id }) => ({ destinationId: id, projectId, confirmedAt, status: "active" as const })),
  });
  return { repo, pkg, rooms };
}

const looks = () => github.requests.filter(({ path }) => path === "/repos/acme/widget");
const enrichment = () => db().enrichment.findFirstOrThrow({ orderBy: { id: "desc" } });
const waitingJobs = () => db().job.count({ where: { kind: { in: ["evidence", "summary", "amend"] } } });

describe("enrichment", () => {
  useWorld({ ...chatSettings, ...openai.settings, GITHUB_TOKEN: "test-token" });
  useChat();
  beforeEach(openai.reset);

  describe.each([
    ["slack", "hourglass_flowing_sand", "memo", "warning"],
    ["discord", "⏳", "📝", "⚠️"],
  ] as const)("in %s", (channel, pending, ready, abandoned) => {
    async function trackAndPublish() {
      const { repo, pkg } = addWidget();
      repo.release("v1.0.0");
      const { team } = await installBot(channel);
      const room = team.addChannel("releases");
      if (channel === "slack") {
        await call(slackTrack, slashCommand(slack, team.id, `widget <#${room.id}|releases>`).request);
      } else {
        const from = { guildId: team.id, channelId: room.id };
        await call(
          discordInteractions,
          discordCommand(discord, from, "npmtrack", { package: "widget" }).request,
        );
      }
      await work();
      advance(SECOND);
      pkg.publish("1.1.0");
      await check();
      expect(room.messages).toMatchObject([
        { text: expect.stringContaining("1.0.0 → 1.1.0"), reactions: [pending] },
      ]);
      return { repo, messages: room.messages };
    }

    test("notes that appear four hours later edit the message, and are summarised once", async () => {
      const { repo, messages } = await trackAndPublish();
      await work(HOUR);
      expect(messages).toMatchObject([{ edits: [], thread: [], reactions: [pending] }]);

      advance(3 * HOUR);
      repo.release("v1.1.0", { body: NOTES });
      await work();
      await work(DAY);
      expect(messages).toMatchObject([
        { edits: [expect.not.stringContaining("github.com")], reactions: [ready] },
      ]);
      expect(messages[0].text).toContain("https://github.com/acme/widget/releases/tag/v1.1.0");
      expect(messages[0].text).toContain("https://github.com/acme/widget/compare/v1.0.0...v1.1.0");
      expect(messages[0].thread).toMatchObject([{ text: expect.stringMatching(/by a model[^]*max_size/) }]);
      expect([looks().length, openai.requests.length, await waitingJobs()]).toEqual([3, 1, 0]);
    });

    test("notes that never appear are sought six times, and nothing is guessed", async () => {
      const { messages } = await trackAndPublish();
      for (const [index, hours] of [1, 3, 6, 12, 24].entries()) {
        await work(hours * HOUR - 10 * MINUTE);
        expect([looks().length, messages[0].reactions]).toEqual([index + 1, [pending]]);
        await work(10 * MINUTE);
      }
      expect(messages).toMatchObject([{ edits: [], thread: [], reactions: [abandoned] }]);
      expect([looks().length, openai.requests.length, await waitingJobs()]).toEqual([6, 0, 0]);
    });
  });

  test("many channels share one look and one model call, and wait out a limit together", async () => {
    const { repo, pkg, rooms } = await followed("slack", 12);
    const reactions = () => slack.requests.filter(({ call }) => call === "reactions.add");
    const lift = slack.fail(
      { status: 429, retryAfter: 600 },
      { times: Infinity, when: ({ call }) => call === "reactions.add" },
    );
    repo.release("v1.1.0", { body: NOTES });
    pkg.publish("1.1.0");
    await check();
    // Only those that were in flight together.
    expect(reactions().length).toBeLessThanOrEqual(4);
    lift();
    await work(11 * MINUTE);
    for (const { messages } of rooms) expect(messages).toMatchObject([{ reactions: ["memo"], thread: [{}] }]);
    expect([looks().length, github.requests.length, openai.requests.length]).toEqual([1, 3, 1]);
  });

  test("a pause holds amendments, a refusal stops no other, and a disabled destination ends them", async () => {
    const { repo, pkg, rooms } = await followed("slack", 2);
    pkg.publish("1.1.0");
    await check();
    await pauseSending("Restored.");
    repo.release("v1.1.0", { body: NOTES });
    await work(HOUR);
    expect(rooms[0].messages[0].thread).toEqual([]);

    await db().destination.update({ where: { id: rooms[1].id }, data: { disabledFor: "Deleted." } });
    slack.fail({ error: "edit_window_closed" }, { when: ({ call }) => call === "chat.update" });
    await resumeSending();
    await work(5 * MINUTE);
    expect(rooms.map(({ messages }) => messages[0])).toMatchObject([
      { edits: [], reactions: ["memo"], thread: [{}] },
      { edits: [], thread: [] },
    ]);
    expect(await waitingJobs()).toBe(0);
  });

  test("a worker that dies as it replies leaves no second reply", async () => {
    const { repo, pkg, rooms } = await followed("slack");
    pkg.publish("1.1.0");
    await check();
    repo.release("v1.1.0", { body: NOTES });
    advance(HOUR);
    for (const kind of ["evidence", "summary"] as const) await runJobs(fromNow(MINUTE), kind);
    const lift = slack.fail("stall", { when: ({ call }) => call === "chat.postMessage" });
    const dying = runJobs(fromNow(MINUTE), "amend");
    const replies = () => slack.requests.filter(({ args }) => args.thread_ts);
    await expect.poll(replies, { timeout: 20_000 }).toHaveLength(1);
    // Its lease passes on, so nothing more that it writes counts.
    await db().job.updateMany({
      where: { kind: "amend" },
      data: { leaseToken: null, dueAt: fromNow(MINUTE) },
    });
    lift();
    slack.dropHanging();
    await dying;
    await work(2 * MINUTE);
    expect([replies().length, rooms[0].messages[0].reactions]).toEqual([1, ["memo"]]);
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
    for (const message of ["fix: close idle sockets\n\nDetails", "chore: lint", "1.1.0"])
      repo.commit(message);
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
    ["an empty account", () => openai.fail("insufficient_quota"), 1],
    ["an answer that is cut off", () => openai.fail("length"), 1],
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

  test("a stalled model times out, and the daily cap holds until midnight", async () => {
    const { repo, pkg } = await followed();
    configure({ SUMMARY_DAILY_CAP: "1", OPENAI_TIMEOUT: "1s" });
    advance(DAY - (Date.now() % DAY));
    const lift = openai.fail("stall");
    const release = (version) => (
      repo.release(`v${version}`, { body: NOTES }),
      pkg.publish(version),
      check()
    );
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
});
