import fc from "fast-check";
import { beforeEach, describe, expect, test } from "vitest";
import { POST as discordEvents } from "@/app/discord/events/route";
import { GET as discordInstall } from "@/app/discord/install/route";
import { POST as discordInteractions } from "@/app/discord/interactions/route";
import { POST as registerCommands } from "@/app/discord/register-commands/route";
import { POST as events } from "@/app/slack/events/route";
import { POST as help } from "@/app/slack/help/route";
import { GET as install } from "@/app/slack/install/route";
import { POST as interactions } from "@/app/slack/interactions/route";
import { POST as link } from "@/app/slack/link/route";
import { POST as list } from "@/app/slack/list/route";
import { GET as manifest } from "@/app/slack/manifest/route";
import { POST as npmtrack } from "@/app/slack/npmtrack/route";
import { POST as npmuntrack } from "@/app/slack/npmuntrack/route";
import { GET as callback } from "@/app/slack/oauth-callback/route";
import { chatSettings, discord, installBot, slack, useChat } from "@/e2e/support/chat";
import { discordCommand, slashCommand } from "@/e2e/support/chat-requests";
import { isStorable, mixOf, SEEDED, unlessRefused } from "@/e2e/support/fuzz";
import { createMember } from "@/e2e/support/members";
import { call } from "@/e2e/support/routes";
import { advance, github, npm, send, useWorld } from "@/e2e/support/world";
import { isSlacksUrl } from "@/lib/channels/slack/bot";
import { parseCommand } from "@/lib/chat/commands/parse";
import { addChannel } from "@/lib/chat/installs/add-channel";
import { forgetRemovedInstalls } from "@/lib/chat/installs/forget-removed";
import { linkInstall, unlinkInstall } from "@/lib/chat/installs/link";
import { queueRequest } from "@/lib/chat/request";
import { listDestinations } from "@/lib/destinations/list-destinations";
import { sendTest } from "@/lib/destinations/send-test";
import { listFollowing } from "@/lib/following/list-following";
import { runJobs } from "@/lib/jobs/run-jobs";
import { fromNow, HOUR, MINUTE, SECOND } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { db, sql } from "@/lib/platform/db";
import { makeDue } from "@/lib/scanning/make-due";
import { scanDue } from "@/lib/scanning/scan-due";
import { addWorkspace } from "@/lib/workspaces/add-workspace";
import { deleteWorkspace } from "@/lib/workspaces/delete-workspace";

useWorld({ ...chatSettings, DISCORD_REGISTER_COMMANDS_SECRET: "register" });
useChat();

let pad;
beforeEach(() => {
  pad = npm.addPackage("left_pad", { repository: "github:acme/pad" });
  pad.publish("1.0.0");
  npm.addPackage("socket.io").publish("4.0.0");
});

const work = () => Promise.all(["chat", "chatTrack"].map((kind) => runJobs(fromNow(20 * SECOND), kind)));
const visit = (handler, url, init = {}) =>
  handler(new Request(new URL(url, "http://localhost:3000"), init), {});

async function answered(handler, { request, replies }) {
  expect((await visit(handler, "/", request)).status).toBe(200);
  await work();
  expect(replies.flatMap(({ pinged }) => pinged)).toEqual([]);
  return replies.map(({ text }) => text).join("\n");
}
const inSlack = (handler, team, text = "", given = {}) =>
  answered(handler, slashCommand(slack, team.id, text, given));
const inDiscord = (guild, name, options = {}, given = {}) =>
  answered(
    discordInteractions,
    discordCommand(discord, { guildId: guild.id, channelId: guild.channels[0].id, ...given }, name, options),
  );

async function signed(standIn, handler, body) {
  const response = await visit(handler, "/", { method: "POST", body, headers: standIn.sign(body) });
  await work();
  return response;
}
const slackEvent = (team, event, given = {}) =>
  signed(slack, events, JSON.stringify({ team_id: team.id, event_id: crypto.randomUUID(), event, ...given }));

async function installInSlack(team, options = {}) {
  const { headers } = await visit(install, "/slack/install");
  const back = slack.approve(headers.get("location"), team, options);
  const response = await visit(callback, back, {
    headers: { cookie: headers.get("set-cookie").split(";")[0] },
  });
  return response.headers.get("location");
}

async function slackTeam() {
  const team = slack.addTeam();
  const [general, releases] = [
    team.addChannel("general", { joined: false }),
    team.addChannel("releases", { joined: false }),
  ];
  return { team, general, releases, next: await installInSlack(team, { channelId: general.id }) };
}

function discordGuild() {
  const guild = discord.addGuild();
  return { guild, here: guild.addChannel("here"), there: guild.addChannel("there") };
}

const tracked = async () =>
  (await db().subscription.findMany({ include: { destination: true, project: true } }))
    .map(({ destination, project, rule }) => `${destination.label} ${project.name} ${rule.bump ?? "patch"}`)
    .sort();

async function publish(version) {
  advance(2 * SECOND);
  pad.publish(version);
  await makeDue(sql`true`);
  await scanDue(fromNow(20 * SECOND));
  advance(2 * SECOND);
  await send();
}

test("a forged, stale or unsigned request gets 401, as does any while the secret is unset", async () => {
  const body = '{"type":1}';
  const statuses = (standIn, handlers, all) =>
    Promise.all(
      handlers.flatMap((handler) =>
        all(standIn).map(async (headers) => (await call(handler, { body, headers })).status),
      ),
    );
  const everywhere = async (all) =>
    new Set([
      ...(await statuses(slack, [npmtrack, npmuntrack, list, link, help, events, interactions], all)),
      ...(await statuses(discord, [discordInteractions, discordEvents], all)),
    ]);
  const bad = ({ sign }) => [
    {},
    sign("other"),
    sign(body, Date.now() - 6 * MINUTE),
    sign(body, Date.now() + HOUR),
  ];
  expect(await everywhere(bad)).toEqual(new Set([401]));
  expect((await call(discordInteractions, { body, headers: discord.sign(body) })).body).toEqual({ type: 1 });
  configure({ SLACK_SIGNING_SECRET: undefined, DISCORD_PUBLIC_KEY: undefined });
  expect(await everywhere(({ sign }) => [sign(body)])).toEqual(new Set([401]));
  expect(await db().job.count()).toBe(0);
});

describe("Slack", () => {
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
});

describe("Discord", () => {
  test("registers commands for those who manage a server, and offers the install", async () => {
    const register = (secret) =>
      call(registerCommands, { method: "POST", headers: { "x-patchpulse-secret": secret } });
    expect((await register("wrong")).status).toBe(401);
    expect((await register("register")).body.commands).toContain("npmtrack");
    expect(new Set(discord.commands.map((each) => each.default_member_permissions))).toEqual(new Set(["32"]));
    const { searchParams } = new URL((await visit(discordInstall, "/")).headers.get("location"));
    expect(searchParams.get("scope")).toBe("bot applications.commands");
  });

  test("a server's first command installs it, and the channel is the current one unless named", async () => {
    const [{ guild, there }, foreign] = [discordGuild(), discordGuild()];
    const first = discordCommand(discord, { guildId: guild.id, channelId: there.id }, "npmtrack", {
      package: "left_pad",
    });
    expect((await call(discordInteractions, first.request)).body).toEqual({ type: 5, data: { flags: 64 } });
    await work();
    expect(await answered(discordInteractions, first)).toContain("Now tracking");
    await inDiscord(guild, "npmtrack", { package: "left_pad", filter: "major" });
    expect(await inDiscord(guild, "npmtrack", { package: "left_pad", filter: "huge" })).toContain(
      "huge is not a threshold",
    );
    expect(await inDiscord(guild, "npmtrack", { package: "left_pad", channel: foreign.here.id })).toContain(
      "not a text channel of this server",
    );
    expect(await tracked()).toEqual(["#here left_pad major", "#there left_pad patch"]);
    expect(await inDiscord(foreign.guild, "npmlist")).toContain("Nothing is tracked");
    await inDiscord(guild, "npmuntrack", { package: "left_pad" });
    expect(await tracked()).toEqual(["#there left_pad patch"]);
  });

  test("a thread of an announcement channel takes releases like any other", async () => {
    const { guild } = discordGuild();
    const thread = guild.addChannel("news", { type: 10 });
    await inDiscord(guild, "npmtrack", { package: "left_pad" }, { channelId: thread.id });
    await publish("1.1.0");
    expect(thread.messages).toHaveLength(1);
  });

  test("while Discord will not describe a channel, the command's own counts and a typed id does not", async () => {
    const [{ guild }, foreign] = [discordGuild(), discordGuild()];
    discord.fail(503, { times: Infinity, when: ({ route }) => route === "GET /channels/*" });
    expect(await inDiscord(guild, "npmtrack", { package: `left_pad <#${foreign.here.id}|here>` })).toContain(
      "Try again",
    );
    expect(await inDiscord(guild, "npmtrack", { package: "left_pad" })).toContain("Now tracking");
  });

  test("a removed bot shows why in the list, and adding it again brings its channels back", async () => {
    const { guild, here } = discordGuild();
    await inDiscord(guild, "npmtrack", { package: "left_pad" });
    guild.hasBot = false;
    await publish("1.1.0");
    guild.hasBot = true;
    expect(await inDiscord(guild, "npmlist")).toContain("The bot was removed");
    const event = { type: "APPLICATION_AUTHORIZED", data: { guild: { id: guild.id } } };
    expect((await signed(discord, discordEvents, JSON.stringify({ type: 1, event }))).status).toBe(204);
    await publish("1.2.0");
    expect(here.messages).toHaveLength(1);
  });

  test("fifty packages go in one command, whose answer is split", async () => {
    const { guild } = discordGuild();
    const names = Array.from({ length: 50 }, (_, n) => `package-${n}`);
    for (const name of names) npm.addPackage(name).publish("1.0.0");
    const reply = await inDiscord(guild, "npmtrack", { package: names.join(" ") });
    expect(reply.match(/Now tracking/g)).toHaveLength(50);
    expect((await inDiscord(guild, "npmlist")).match(/•/g)).toHaveLength(50);
  });
});

describe("linking", () => {
  const tokenIn = (text) => /chat\/link\/(\w+)/.exec(text)?.[1];

  test("only an admin, or whoever first installs, gets a link, which an owner uses once", async () => {
    const [{ team, next }, { guild }, ada] = [await slackTeam(), discordGuild(), await createMember()];
    const use = (token) => linkInstall(ada.actor, ada.workspaceId, { token });
    expect(await inSlack(link, team)).toContain("Only an admin");
    expect(await inDiscord(guild, "npmlink", {}, { permissions: "2048" })).toContain(
      "Only someone who may manage",
    );
    await use(tokenIn(next));
    await expect(use(tokenIn(next))).rejects.toMatchObject({ code: "invalid_input" });
    await use(tokenIn(await inDiscord(guild, "npmlink")));
    expect(await db().workspace.count()).toBe(1);

    const late = tokenIn(await inSlack(link, team, "", { user_id: "UADMIN" }));
    expect(late).toHaveLength(64);
    advance(HOUR);
    await expect(use(late)).rejects.toMatchObject({ code: "invalid_input" });
  });

  test("linked channels are the workspace's destinations, and outlive an unlink or its deletion", async () => {
    const [{ team, general, releases, next }, { actor, user }] = [await slackTeam(), await createMember()];
    const { id } = await addWorkspace(db(), user.id, { name: "Team" });
    await inSlack(npmtrack, team, "left_pad");
    await linkInstall(actor, id, { token: tokenIn(next) });
    expect((await listFollowing(actor, id, {})).items).toMatchObject([
      { destination: { label: "#general" } },
    ]);

    const installId = (await db().chatInstall.findFirstOrThrow()).id;
    const added = await addChannel(actor, id, installId, { channel: "#releases" });
    team.deleteChannel(releases);
    expect(await sendTest(actor, id, added.id)).toMatchObject({ target: "#releases" });
    await send();
    expect((await listDestinations(actor, id)).items.at(-1)).toMatchObject({
      state: "disabled",
      problem: { message: expect.stringContaining("was deleted") },
    });

    await unlinkInstall(actor, id, installId);
    expect((await listDestinations(actor, id)).items).toHaveLength(1);
    await linkInstall(actor, id, { token: tokenIn(await inSlack(link, team, "", { user_id: "UADMIN" })) });
    await deleteWorkspace(actor, id, { confirm: "Team" });
    await publish("1.1.0");
    expect(general.messages).toHaveLength(1);
  });
});

test("any command is refused with a message, or gives words that can be stored", async () => {
  const text = mixOf(["<#", "C1", "|", ">", "#", "a", " ", "minor", "MAJOR", ",", "`"]);
  await fc.assert(
    fc.asyncProperty(fc.constantFrom("track", "list"), text, async (verb, text) =>
      isStorable(await unlessRefused(() => parseCommand({ verb, text }))),
    ),
    SEEDED,
  );
});
