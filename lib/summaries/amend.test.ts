import { describe, expect, test } from "vitest";
import { POST as discordInteractions } from "@/app/discord/interactions/route";
import { POST as slackList } from "@/app/slack/list/route";
import { POST as slackTrack } from "@/app/slack/npmtrack/route";
import { discord, installBot, slack } from "@/e2e/support/chat";
import { discordCommand, slashCommand } from "@/e2e/support/chat-requests";
import { call } from "@/e2e/support/routes";
import {
  addWidget,
  check,
  followed,
  looks,
  NOTES,
  openai,
  useSummaries,
  waitingJobs,
  work,
} from "@/e2e/support/summaries";
import { advance, github } from "@/e2e/support/world";
import { pauseSending, resumeSending } from "@/lib/delivery/pause-sending";
import { runJobs } from "@/lib/jobs/run-jobs";
import { DAY, fromNow, HOUR, MINUTE, SECOND } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";

useSummaries();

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
    github.requests.length = 0;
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

test("notes from a repository that one channel named edit that channel's message alone", async () => {
  const { pkg, rooms } = await followed("slack", 2);
  const rule = { repository: "github:bob/fork" };
  await db().subscription.updateMany({ where: { destinationId: rooms[0].id }, data: { rule } });
  const fork = github.addRepo("bob/fork");
  pkg.publish("1.1.0");
  await check();
  fork.release("v1.1.0", { body: NOTES });
  await work(HOUR);
  expect(rooms[0].messages).toMatchObject([{ text: expect.stringContaining("bob/fork"), thread: [{}] }]);
  expect(rooms[1].messages).toMatchObject([{ text: expect.not.stringContaining("bob/fork"), thread: [] }]);
});

test("a wait that a reply is asked for holds the channel's next alert too", async () => {
  const { repo, pkg, rooms } = await followed("slack");
  slack.fail({ status: 429, retryAfter: 600 }, { when: ({ args }) => args.thread_ts });
  repo.release("v1.1.0", { body: NOTES });
  for (const version of ["1.1.0", "1.2.0"]) {
    pkg.publish(version);
    await check();
  }
  expect(rooms[0].messages).toMatchObject([{ thread: [] }]);
  await work(11 * MINUTE);
  expect(rooms[0].messages).toMatchObject([{ thread: [{}] }, {}]);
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

test("a reply that a dead worker left unsent goes to Discord, which would drop a repeat", async () => {
  const { repo, pkg, rooms } = await followed("discord");
  pkg.publish("1.1.0");
  await check();
  repo.release("v1.1.0", { body: NOTES });
  advance(HOUR);
  for (const kind of ["evidence", "summary"] as const) await runJobs(fromNow(MINUTE), kind);
  const isThread = ({ route }) => route.endsWith("/threads");
  discord.fail("stall", { when: isThread });
  const dying = runJobs(fromNow(MINUTE), "amend");
  await expect.poll(() => discord.requests.some(isThread), { timeout: 20_000 }).toBe(true);
  await db().job.updateMany({ where: { kind: "amend" }, data: { leaseToken: null, dueAt: fromNow(MINUTE) } });
  discord.dropHanging();
  await dying;
  await work(MINUTE);
  expect(rooms[0].messages[0].thread).toHaveLength(1);
});

test("the version that was there at tracking is looked for once, and the list links its release", async () => {
  addWidget().repo.release("widget-v1.0.0");
  const { team } = await installBot("slack");
  for (const name of ["one", "two"]) {
    await call(slackTrack, slashCommand(slack, team.id, `widget #${team.addChannel(name).name}`).request);
    await work();
    await expect.poll(() => db().enrichment.count(), { timeout: 20_000 }).toBe(1);
  }
  const { request, replies } = slashCommand(slack, team.id, "");
  await call(slackList, request);
  await work();
  expect(replies[0].text).toContain("<https://github.com/acme/widget/releases/tag/widget-v1.0.0|1.0.0>");
  expect(looks()).toHaveLength(1);
});
