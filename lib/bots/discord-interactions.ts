import {
  InteractionResponseType as Answer,
  InteractionType,
  MessageFlags,
  PermissionFlagsBits as May,
} from "discord-api-types/v10";
import { z } from "zod";
import { parseJson } from "@/lib/api/body";
import { handle, json } from "@/lib/api/handle";
import { helpFor } from "@/lib/chat/commands/answer";
import { validate } from "@/lib/errors/validate";
import { defer } from "./defer";
import { discordBody } from "./signed";

// It goes into a path of Discord's API.
const snowflake = z.string().regex(/^\w{1,40}$/);
const verbs = z.enum(["track", "untrack", "list", "link"]);

const named = z.object({ name: z.string().max(100).nullish() });

const interaction = z.object({
  type: z.number(),
  id: z.string().default(""),
  token: z.string().default(""),
  guild_id: snowflake.optional(),
  channel_id: snowflake.optional(),
  channel: named.extend({ id: snowflake.optional() }).optional(),
  member: z
    .object({ user: z.object({ id: snowflake }).optional(), permissions: z.coerce.bigint().default(0n) })
    .optional(),
  data: z
    .object({
      name: z.string().optional(),
      options: z.array(z.object({ name: z.string(), value: z.coerce.string() })).default([]),
      resolved: z.object({ channels: z.record(z.string(), named).optional() }).optional(),
    })
    .optional(),
});

const say = (content: string) =>
  json({
    type: Answer.ChannelMessageWithSource,
    data: { content, flags: MessageFlags.Ephemeral, allowed_mentions: { parse: [] } },
  });

export const discordInteractions = handle(async ({ request }) => {
  const { type, id, token, guild_id, channel_id, channel, member, data } = validate(
    interaction,
    parseJson(await discordBody(request)),
  );
  if (type === InteractionType.Ping) return json({ type: Answer.Pong });
  const verb = verbs.safeParse(data?.name?.replace(/^npm/, "")).data;
  if (type !== InteractionType.ApplicationCommand || !verb) return say(helpFor("discord"));
  if (!guild_id) return say("Use this command in a server's channel.");

  const option = (name: string) => data!.options.find((each) => each.name === name)?.value;
  const chosen = validate(snowflake.optional(), option("channel"));
  const channelId = chosen ?? (verb === "list" ? undefined : (channel_id ?? channel?.id));
  const channelName = (chosen ? data!.resolved?.channels?.[chosen] : channel)?.name ?? undefined;
  const manages = !!member && (member.permissions & (May.ManageGuild | May.Administrator)) !== 0n;
  await defer(`${id} ${token}`, {
    type: "command",
    caller: { channel: "discord", teamId: guild_id, userId: member?.user?.id ?? "", manages },
    command: {
      verb,
      text: option("package") ?? option("page") ?? "",
      channelId,
      channelName,
      threshold: option("filter"),
    },
    replyTo: token,
  });
  return json({ type: Answer.DeferredChannelMessageWithSource, data: { flags: MessageFlags.Ephemeral } });
});

const addedToServer = z.object({
  event: z.object({
    type: z.literal("APPLICATION_AUTHORIZED"),
    data: z.object({ guild: z.object({ id: snowflake }) }),
  }),
});

/** Discord's webhook events, of which one says that a server has added the bot. */
export const discordEvents = handle(async ({ request }) => {
  const body = await discordBody(request);
  const added = addedToServer.safeParse(parseJson(body)).data;
  if (added) await defer(body, { type: "addedToDiscord", teamId: added.event.data.guild.id });
  return new Response(null, { status: 204, headers: { "content-type": "application/json" } });
});
