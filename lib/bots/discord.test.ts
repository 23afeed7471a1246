import { expect, test } from "vitest";
import { POST as discordEvents } from "@/app/discord/events/route";
import { GET as discordInstall } from "@/app/discord/install/route";
import { POST as discordInteractions } from "@/app/discord/interactions/route";
import { POST as registerCommands } from "@/app/discord/register-commands/route";
import {
  answered,
  discordGuild,
  inDiscord,
  publish,
  signed,
  tracked,
  usePackages,
  visit,
  work,
} from "@/e2e/support/bot-commands";
import { chatSettings, discord, useChat } from "@/e2e/support/chat";
import { discordCommand } from "@/e2e/support/chat-requests";
import { call } from "@/e2e/support/routes";
import { npm, useWorld } from "@/e2e/support/world";

useWorld({ ...chatSettings, DISCORD_REGISTER_COMMANDS_SECRET: "register" });
useChat();
usePackages();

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
