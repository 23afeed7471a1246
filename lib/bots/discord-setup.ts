import {
  ApplicationCommandOptionType as Option,
  ApplicationIntegrationType,
  InteractionContextType,
  PermissionFlagsBits as May,
  Routes,
  type APIApplicationCommandOption,
} from "discord-api-types/v10";
import { handle, json } from "@/lib/api/handle";
import { callDiscord, DISCORD_TEXT_CHANNELS } from "@/lib/channels";
import { THRESHOLDS, VERBS } from "@/lib/chat/commands/parse";
import { THRESHOLD_WORDS } from "@/lib/chat/commands/wording";
import { AppError } from "@/lib/errors";
import { config } from "@/lib/platform/config";
import { matchesSecret } from "@/lib/platform/secrets";
import { requireBot } from "./require-bot";

const PERMISSIONS =
  May.ViewChannel |
  May.SendMessages |
  May.ReadMessageHistory |
  May.AddReactions |
  May.CreatePublicThreads |
  May.SendMessagesInThreads;

export const startDiscordInstall = handle(async () => {
  requireBot("discord");
  const query = new URLSearchParams({
    client_id: config().DISCORD_APPLICATION_ID!,
    scope: "bot applications.commands",
    permissions: String(PERMISSIONS),
  });
  return Response.redirect(`https://discord.com/oauth2/authorize?${query}`, 302);
});

const packages: APIApplicationCommandOption = {
  type: Option.String,
  name: "package",
  description: "One or more npm packages, or others such as github:vercel/next.js",
  required: true,
};
const channel = (description: string): APIApplicationCommandOption => ({
  type: Option.Channel,
  name: "channel",
  description,
  channel_types: [...DISCORD_TEXT_CHANNELS],
});
const choices = THRESHOLDS.map((value) => ({ name: `${value}: ${THRESHOLD_WORDS[value]}`, value }));

const OPTIONS: Record<string, APIApplicationCommandOption[] | undefined> = {
  track: [
    packages,
    channel("Where to post. Default: here"),
    { type: Option.String, name: "filter", description: "The least bump to post. Default: patch", choices },
  ],
  untrack: [packages, channel("Where to stop. Default: here")],
  list: [
    channel("Default: every channel"),
    { type: Option.Integer, name: "page", description: "For a long list", min_value: 1 },
  ],
};

const commands = Object.entries(VERBS).map(([verb, { does }]) => ({
  name: `npm${verb}`,
  description: does,
  options: OPTIONS[verb],
  // A server's admins can widen this in its settings.
  default_member_permissions: String(May.ManageGuild),
  contexts: [InteractionContextType.Guild],
  integration_types: [ApplicationIntegrationType.GuildInstall],
}));

/** Replaces all of the application's commands. */
export const registerDiscordCommands = handle(async ({ request, actor }) => {
  const { DISCORD_APPLICATION_ID, DISCORD_REGISTER_COMMANDS_SECRET: secret } = config();
  if (actor.kind !== "operator" && !matchesSecret(request.headers.get("x-patchpulse-secret"), secret))
    throw new AppError("bad_signature");
  requireBot("discord");
  const answer = await callDiscord("PUT", Routes.applicationCommands(DISCORD_APPLICATION_ID!), commands);
  if (answer.kind !== "ok") throw new AppError("upstream_unavailable", { message: answer.reason });
  return json({ ok: true, commands: commands.map(({ name }) => name) });
});
