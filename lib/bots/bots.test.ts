import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { POST as discordEvents } from "@/app/discord/events/route";
import { POST as discordInteractions } from "@/app/discord/interactions/route";
import { POST as events } from "@/app/slack/events/route";
import { POST as help } from "@/app/slack/help/route";
import { POST as interactions } from "@/app/slack/interactions/route";
import { POST as link } from "@/app/slack/link/route";
import { POST as list } from "@/app/slack/list/route";
import { POST as npmtrack } from "@/app/slack/npmtrack/route";
import { POST as npmuntrack } from "@/app/slack/npmuntrack/route";
import {
  discordGuild,
  inDiscord,
  inSlack,
  publish,
  slackTeam,
  usePackages,
} from "@/e2e/support/bot-commands";
import { chatSettings, discord, slack, useChat } from "@/e2e/support/chat";
import { isStorable, mixOf, SEEDED, unlessRefused } from "@/e2e/support/fuzz";
import { createMember } from "@/e2e/support/members";
import { call } from "@/e2e/support/routes";
import { advance, send, useWorld } from "@/e2e/support/world";
import { parseCommand } from "@/lib/chat/commands/parse";
import { addChannel } from "@/lib/chat/installs/add-channel";
import { linkInstall, unlinkInstall } from "@/lib/chat/installs/link";
import { listDestinations } from "@/lib/destinations/list-destinations";
import { sendTest } from "@/lib/destinations/send-test";
import { listFollowing } from "@/lib/following/list-following";
import { HOUR, MINUTE } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { addWorkspace } from "@/lib/workspaces/add-workspace";
import { deleteWorkspace } from "@/lib/workspaces/delete-workspace";

useWorld({ ...chatSettings });
useChat();
usePackages();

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
