import { expect, test } from "vitest";
import { POST as events } from "@/app/slack/events/route";
import { POST as help } from "@/app/slack/help/route";
import { GET as install } from "@/app/slack/install/route";
import { POST as interactions } from "@/app/slack/interactions/route";
import { POST as list } from "@/app/slack/list/route";
import { GET as manifest } from "@/app/slack/manifest/route";
import { POST as npmtrack } from "@/app/slack/npmtrack/route";
import { POST as npmuntrack } from "@/app/slack/npmuntrack/route";
import { GET as callback } from "@/app/slack/oauth-callback/route";
import {
  inSlack,
  installInSlack,
  publish,
  signed,
  slackEvent,
  slackTeam,
  tracked,
  usePackages,
  visit,
  work,
} from "@/e2e/support/bot-commands";
import { chatSettings, installBot, slack, useChat } from "@/e2e/support/chat";
import { slashCommand } from "@/e2e/support/chat-requests";
import { call } from "@/e2e/support/routes";
import { advance, github, npm, useWorld } from "@/e2e/support/world";
import { isSlacksUrl } from "@/lib/channels/slack/bot";
import { forgetRemovedInstalls } from "@/lib/chat/installs/forget-removed";
import { queueRequest } from "@/lib/chat/request";
import { fromNow, HOUR, MINUTE } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";

useWorld({ ...chatSettings });
useChat();
usePackages();

test("the manifest needs no Slack setting, and the install needs the browser's state", async () => {
  const team = slack.addTeam();
  const { headers } = await visit(install, "/slack/install");
  const back = slack.approve(headers.get("location"), team);
  for (const cookie of ["", "shipbell-slack-state=other"])
    expect((await visit(callback, back, { headers: { cookie } })).status).toBe(400);
  expect(await db().chatInstall.count()).toBe(0);
  await installInSlack(team);
  expect(Buffer.from((await db().chatInstall.findFirstOrThrow()).secret).includes(team.token)).toBe(false);
  expect(await (await signed(slack, events, '{"challenge":"c"}')).json()).toEqual({ challenge: "c" });

  configure({ SLACK_CLIENT_ID: undefined, BASE_URL: "https://bell.example.com" });
  expect((await call(install)).body.error).toContain("SLACK_CLIENT_ID");
  const { features, oauth_config } = (await call(manifest)).body;
  expect(oauth_config.scopes.bot).toEqual(team.scopes);
  expect(features.slash_commands.map(({ url }) => url)).toEqual(
    ["npmtrack", "npmuntrack", "list", "link", "help"].map(
      (route) => `https://bell.example.com/slack/${route}`,
    ),
  );
});

test("tracks, changes a threshold, posts, lists and untracks", async () => {
  const { team, general, releases } = await slackTeam();
  github.addRepo("acme/widget").release("v2.0.0");
  const text = "minor <http://socket.io|socket.io> left_pad #Releases, github:acme/widget";
  expect((await inSlack(npmtrack, team, text)).match(/Now tracking/g)).toHaveLength(3);
  for (const form of ["|releases", "|", ""])
    expect(await inSlack(npmtrack, team, `<#${releases.id}${form}> left_pad minor`)).toContain(
      "already tracked",
    );
  expect(await inSlack(npmtrack, team, "socket.io major #releases")).toContain("Changed the threshold");
  await inSlack(npmtrack, team, "left_pad");

  await publish("1.0.1");
  expect([general.messages.length, releases.messages.length]).toEqual([1, 0]);
  expect(general.messages[0].text).toContain("|left_pad> 1.0.0 → 1.0.1 · patch");

  const asked = [npm, github].map(({ requests }) => requests.length);
  const listed = await inSlack(list, team);
  expect([npm, github].map(({ requests }) => requests.length)).toEqual(asked);
  expect(listed.replace(/<[^|]+\|([^>]+)>/g, "[$1]").split("\n")).toEqual([
    "*#general*",
    "• [left_pad] [1.0.1]",
    "*#releases*",
    "• [acme/widget] [v2.0.0] [minor+]",
    "• [left_pad] [1.0.1] [minor+]",
    "• [socket.io] 4.0.0 [major only]",
  ]);

  expect(await inSlack(npmuntrack, team, "socket.io #general")).toContain("not tracked in #general");
  expect(await inSlack(npmuntrack, team, "left_pad acme/widget")).toContain("in #general, #releases");
  expect(await tracked()).toEqual(["#releases socket.io major"]);
});

test("bad input is told what was wrong, with the right form, and tracks nothing", async () => {
  const { team } = await slackTeam();
  const secret = team.addChannel("secret", { isPrivate: true, joined: false });
  for (const [text, problem] of [
    ["", "Name a package"],
    ["nope", "`nope` was not found on npm"],
    ["<!channel>", "is not a package's name"],
    ["left_pad #nowhere", "#nowhere was not found"],
    [`left_pad <#${secret.id}>`, "invite the bot"],
    ["left_pad #general #releases", "one channel"],
    ["left_pad minor major", "one threshold"],
    [Array.from({ length: 51 }, (_, n) => `p${n}`).join(" "), "at most 50"],
  ]) {
    const reply = await inSlack(npmtrack, team, text);
    expect(reply).toContain(problem);
    expect(reply).toContain("[patch|minor|major]");
  }
  expect(await inSlack(npmtrack, slack.addTeam(), "left_pad")).toContain("/slack/install");
  expect((await call(help, slashCommand(slack, team.id, "").request)).body.text).toContain("/npmuntrack");
  expect(await tracked()).toEqual([]);
});

test("with no default channel it goes to the caller alone, whose it is to see and to end", async () => {
  const { team } = await installBot("slack");
  await inSlack(npmtrack, team, "left_pad");
  expect(await inSlack(list, team, "", { user_id: "UBOB" })).toContain("Nothing is tracked");
  expect(await inSlack(npmuntrack, team, "left_pad", { user_id: "UBOB" })).toContain("not tracked");
  await publish("1.1.0");
  expect(team.dm("UADA").messages).toHaveLength(1);
});

test("a stored command is done by whoever works next, once, and its answer is tried again", async () => {
  const { team } = await slackTeam();
  const { url, replies } = slack.responseUrl();
  const caller = { channel: "slack", teamId: team.id, userId: "UADA" };
  const request = { type: "command", caller, command: { verb: "track", text: "left_pad" }, replyTo: url };
  await queueRequest("key", request);
  expect(JSON.stringify(await db().job.findMany())).not.toContain(url);
  slack.fail(500, { when: ({ call }) => call === "response_url" });
  await work();
  advance(MINUTE);
  await work();
  await queueRequest("key", request);
  await work();
  expect(replies).toMatchObject([{ text: expect.stringContaining("Now tracking") }]);
  advance(HOUR);
  await work();
  expect(await db().job.count({ where: { kind: "chatTrack" } })).toBe(0);
});

test("Slack's unsigned check of the certificate is acknowledged, and does nothing", async () => {
  for (const handler of [npmtrack, help]) {
    const response = await visit(handler, "/", { method: "POST", body: "ssl_check=1&token=old" });
    expect([response.status, await response.text()]).toEqual([200, ""]);
  }
  expect(await db().job.count()).toBe(0);
});

test("only an address of Slack's is answered", () => {
  const addresses = ["https://hooks.slack.com/1", slack.url, "https://hooks.slack.com.example/1", ""];
  expect(addresses.map(isSlacksUrl)).toEqual([true, true, false, false]);
});

test("a channel that Slack will not describe is joined by its id", async () => {
  const { team, releases } = await slackTeam();
  slack.fail({ error: "access_denied" }, { times: 2, when: ({ call }) => call === "conversations.info" });
  for (const name of ["|releases", ""]) await inSlack(npmtrack, team, `left_pad <#${releases.id}${name}>`);
  expect([await tracked(), releases.joined]).toEqual([["#releases left_pad patch"], true]);
});

test("App Home tracks, changes a threshold, moves and untracks, and only the team's own", async () => {
  const [{ team, releases }, other] = [await slackTeam(), await slackTeam()];
  const interact = (by, payload) => {
    const all = { team: { id: by.id }, user: { id: "UADA" }, trigger_id: crypto.randomUUID(), ...payload };
    return signed(slack, interactions, String(new URLSearchParams({ payload: JSON.stringify(all) })));
  };
  const click = (by, action_id, selected_option) =>
    interact(by, { type: "block_actions", actions: [{ action_id, selected_option }] });
  const submit = (by, form, fields) => {
    const values = Object.fromEntries(
      Object.entries(fields).map(([name, value]) => [name, { [name]: value }]),
    );
    return interact(by, { type: "view_submission", view: { ...form, state: { values } } });
  };
  const choice = (start) =>
    team.homes
      .get("UADA")
      .blocks.at(-1)
      .accessory.options.find(({ value }) => value.startsWith(start));

  await slackEvent(team, { type: "app_home_opened", user: "UADA", tab: "home" });
  expect(JSON.stringify(team.homes.get("UADA"))).toContain("Nothing is tracked");
  slack.fail({ error: "expired_trigger_id" });
  await click(team, "track");
  expect(JSON.stringify(team.homes.get("UADA"))).toContain("took too long to open");
  await click(team, "track");
  await submit(team, team.modals.pop(), { packages: { value: "left_pad" } });
  await click(team, "manage", choice("major"));
  await click(team, "manage", choice("move"));
  const form = team.modals.pop();

  await click(other.team, "manage", choice("untrack"));
  await submit(other.team, form, { channel: { selected_conversation: other.releases.id } });
  expect(JSON.stringify(other.team.homes.get("UADA"))).toContain("not tracked here");
  expect(await tracked()).toEqual(["#general left_pad major"]);

  await submit(team, form, { channel: { selected_conversation: releases.id } });
  expect(await tracked()).toEqual(["#releases left_pad major"]);
  await click(team, "manage", choice("untrack"));
  expect(await tracked()).toEqual([]);
});

test.each([{ type: "app_uninstalled" }, { type: "tokens_revoked", tokens: { bot: ["U1"] } }])(
  "$type ends deliveries, until the app is installed again",
  async (event) => {
    const { team, general } = await slackTeam();
    await inSlack(npmtrack, team, "left_pad");
    await slackEvent(team, { type: "tokens_revoked", tokens: { oauth: ["UADA"] } });
    await publish("1.1.0");
    const event_time = Math.floor(Date.now() / 1000);
    await slackEvent(team, event, { event_time });
    await publish("1.2.0");
    expect(await installInSlack(team)).toBe("/chat/installed");
    await slackEvent(team, event, { event_time });
    await publish("1.3.0");
    expect(general.messages.map(({ text }) => /→ (\S+)/.exec(text)[1])).toEqual(["1.1.0", "1.3.0"]);

    await slackEvent(team, event);
    await forgetRemovedInstalls(fromNow(-HOUR));
    expect(await db().workspace.count()).toBe(1);
    await forgetRemovedInstalls(fromNow(HOUR));
    expect([await db().workspace.count(), await tracked()]).toEqual([0, []]);
  },
);
