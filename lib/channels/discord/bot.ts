import { ChannelType, MessageFlags, RESTJSONErrorCodes as Code, Routes } from "discord-api-types/v10";
import { AppError, invalidField } from "@/lib/errors";
import { MINUTE } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import type { Bot, ChannelName } from "../bot";
import { callDiscord } from "./api";
import { discordMessage, discordRoom } from "../discord-markup";

export const DISCORD_TEXT_CHANNELS = [
  ChannelType.GuildText,
  ChannelType.GuildAnnouncement,
  ChannelType.AnnouncementThread,
  ChannelType.PublicThread,
  ChannelType.PrivateThread,
] as const;

interface GuildChannel {
  id: string;
  name: string;
  type: ChannelType;
  guild_id?: string;
}

const takesText = ({ type }: GuildChannel) => DISCORD_TEXT_CHANNELS.some((each) => each === type);

/** Null for what is missing or hidden from the bot. `known` stands in where Discord does not say. */
async function read<Body>(path: string, known?: Body) {
  const answer = await callDiscord<Body>("GET", path);
  if (answer.kind === "ok") return known ? { ...known, ...answer.body } : answer.body;
  if (answer.kind === "gone") return null;
  if (answer.kind === "failed" || (known && answer.kind !== "setup")) return known ?? null;
  throw new AppError("upstream_unavailable", { message: `${answer.reason} Try again in a minute.` });
}

async function findChannel(guildId: string, asked: ChannelName) {
  if ("id" in asked) {
    const { id, label: name = id, signed } = asked;
    const known = signed ? { id, name, type: ChannelType.GuildText, guild_id: guildId } : undefined;
    return read<GuildChannel>(Routes.channel(id), known);
  }
  const channels = await read<GuildChannel[]>(Routes.guildChannels(guildId));
  const named = channels?.find((channel) => takesText(channel) && channel.name === asked.name.toLowerCase());
  // The list also has those that the bot may not see.
  return named && read<GuildChannel>(Routes.channel(named.id));
}

export async function discordServerName(guildId: string) {
  const guild = await callDiscord<{ name: string }>("GET", Routes.guild(guildId));
  return guild.kind === "ok" ? guild.body.name : undefined;
}

export const bot: Bot = {
  title: "Discord",
  settings: ["DISCORD_APPLICATION_ID", "DISCORD_PUBLIC_KEY", "DISCORD_BOT_TOKEN"],
  room: discordRoom,
  answers: { most: 10, within: 15 * MINUTE },

  async enter({ teamId }, asked) {
    const channel = await findChannel(teamId, asked);
    // One token reaches every server that has the bot.
    if (channel && channel.guild_id === teamId && takesText(channel))
      return { target: channel.id, label: `#${channel.name}` };
    throw invalidField(
      "channel",
      `${"name" in asked ? `#${asked.name}` : "That channel"} is not a text channel of this server that the bot can see.`,
    );
  },

  async answer(token, text, index) {
    const webhook = `/webhooks/${config().DISCORD_APPLICATION_ID}/${encodeURIComponent(token)}` as const;
    const message = discordMessage(text);
    const answer =
      index === 0
        ? await callDiscord("PATCH", `${webhook}/messages/@original`, message)
        : await callDiscord("POST", webhook, { ...message, flags: message.flags | MessageFlags.Ephemeral });
    if (answer.kind === "ok") return;
    // A quick answer can overtake the acknowledgement, before which Discord knows no such webhook.
    const early = answer.code === Code.UnknownWebhook || answer.code === Code.UnknownMessage;
    if (early || answer.kind === "limited" || answer.kind === "unknown") throw new Error(answer.reason);
  },
};
