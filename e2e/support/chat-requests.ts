// Requests as Slack and Discord make them, for a route handler or a running product.
import type { DiscordStandIn } from "../stand-ins/discord";
import { snowflake } from "../stand-ins/discord/guild";
import type { SlackStandIn } from "../stand-ins/slack";

export function slashCommand(slack: SlackStandIn, teamId: string, text: string, given = {}) {
  const { url, replies } = slack.responseUrl();
  const fields = { team_id: teamId, user_id: "UADA", user_name: "ada", text, response_url: url, ...given };
  const body = String(new URLSearchParams(fields));
  return { replies, request: { method: "POST", body, headers: slack.sign(body) } };
}

const MANAGE_GUILD = "32";

export function discordCommand(
  discord: DiscordStandIn,
  from: { guildId: string; channelId: string; permissions?: string },
  name: string,
  options: Record<string, unknown> = {},
) {
  const { token, replies } = discord.interactionToken();
  const body = JSON.stringify({
    type: 2,
    id: snowflake(),
    token,
    guild_id: from.guildId,
    channel_id: from.channelId,
    member: { user: { id: "7" }, permissions: from.permissions ?? MANAGE_GUILD },
    data: { name, options: Object.entries(options).map(([name, value]) => ({ name, value })) },
  });
  return { replies, request: { method: "POST", body, headers: discord.sign(body) } };
}
