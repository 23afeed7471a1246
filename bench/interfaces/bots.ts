import { randomUUID } from "node:crypto";
import { discordCommand, slashCommand } from "@/e2e/support/chat-requests";
import { receiving, type Features } from "./feature";
import type { Site } from "./site";

/** The bots' commands, clicks and events, each with its answer. Round n tracks a package of its own. */
export function botsOf(site: Site): Features {
  const { product, slack, discord, team, ask, request, sql } = site;
  const guild = discord.addGuild();
  const inGuild = { guildId: guild.id, channelId: guild.addChannel("releases").id };
  const nameOf = (n: number) => `package-${100 + 2 * n}`;

  async function command(path: string, sent: { request: RequestInit; replies: unknown[] }, says: RegExp) {
    await receiving(site, sent.replies, 1, () => ask(path, sent.request));
    if (!says.test(JSON.stringify(sent.replies))) throw new Error(JSON.stringify(sent.replies));
  }
  const inSlack = (path: string, text: string, says: RegExp) =>
    command(`/slack/${path}`, slashCommand(slack, team.id, text, { user_id: "UADMIN" }), says);
  const inDiscord = (name: string, options: Record<string, string>, says: RegExp) =>
    command("/discord/interactions", discordCommand(discord, inGuild, name, options), says);

  const signed = (by: typeof slack | typeof discord, path: string, body: string) =>
    ask(path, { method: "POST", body, headers: by.sign(body) }).then(() => product.tick());
  const slackEvent = (team_id: string, event: object) =>
    signed(slack, "/slack/events", JSON.stringify({ team_id, event_id: randomUUID(), event }));
  const showingHome = async (work: Promise<unknown>) => {
    await work;
    if (!team.homes.delete("UADMIN")) throw new Error("App Home was not shown.");
  };
  const interact = (given: object) => {
    const payload = JSON.stringify({ team, user: { id: "UADMIN" }, trigger_id: randomUUID(), ...given });
    return showingHome(signed(slack, "/slack/interactions", String(new URLSearchParams({ payload }))));
  };
  const tracked = (n: number) =>
    `FROM "Subscription" JOIN "Destination" place ON place.id = "destinationId" WHERE "installId" = 1 AND "projectId" = ${100 + 2 * n}`;
  let subscriptionId: number;
  let addedTo: string;

  // prettier-ignore
  return {
    "Slack: track": (n) => inSlack("npmtrack", `${nameOf(n)} major`, /Now tracking/),
    "Slack: list": () => inSlack("list", "", /package-/),
    "Slack: App Home": () => showingHome(slackEvent(team.id, { type: "app_home_opened", user: "UADMIN" })),
    "Slack: a threshold in App Home": {
      needs: async (n) => ([{ subscriptionId }] = await sql(`SELECT "Subscription".id AS "subscriptionId" ${tracked(n)}`)),
      run: () => interact({ type: "block_actions", actions: [{ action_id: "manage", selected_option: { value: `minor:${subscriptionId}` } }] }),
      leaves: (n) => `rule->>'bump' = 'minor' ${tracked(n)}`,
    },
    "Slack: untrack": (n) => inSlack("npmuntrack", nameOf(n), /Stopped tracking/),
    "Slack: link": () => inSlack("link", "", /chat\/link/),
    "Slack: help": () => ask("/slack/help", slashCommand(slack, team.id, "").request),
    "Slack: installing, and the page that follows": async () => {
      const { location, cookie } = await request("/slack/install");
      const callback = slack.approve(location, slack.addTeam()).replace(product.url, "");
      const next = (await request(callback, { headers: { cookie } })).location;
      await ask(`/chat/link/${next.split("/chat/link/")[1]}`);
    },
    "Slack: uninstalling": {
      needs: (n) => site.addTeam(90 + n),
      run: (n) => slackEvent(`TEAM${90 + n}`, { type: "app_uninstalled" }),
      leaves: (n) => `secret IS NULL FROM "ChatInstall" WHERE id = ${90 + n}`,
    },
    "Discord: track": (n) => inDiscord("npmtrack", { package: nameOf(n) }, /Now tracking/),
    "Discord: list": () => inDiscord("npmlist", {}, /package-/),
    "Discord: untrack": (n) => inDiscord("npmuntrack", { package: nameOf(n) }, /Stopped tracking/),
    "Discord: link": () => inDiscord("npmlink", {}, /chat\/link/),
    "Discord: added to a server": {
      needs: async () => (addedTo = discord.addGuild().id),
      run: () => signed(discord, "/discord/events", JSON.stringify({ event: { type: "APPLICATION_AUTHORIZED", data: { guild: { id: addedTo } } } })),
      leaves: () => `true FROM "ChatInstall" WHERE channel = 'discord' AND "teamId" = '${addedTo}'`,
    },
    "Discord: registering the commands": () => site.send("/discord/register-commands", {}, site.byKey),
  };
}
