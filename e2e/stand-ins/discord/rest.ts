/* eslint-disable @typescript-eslint/no-explicit-any -- It judges whatever it is sent. */
import { editMessage, newMessage, type ChatMessage } from "../chat";
import type { Reply } from "../http";
import { snowflake, type DiscordGuild, type Permission } from "./guild";

export class Refusal extends Error {
  reply: Reply;
  constructor(status: number, code: number, message: string) {
    super(message);
    this.reply = { status, body: { code, message } };
  }
}

function refuse(status: number, code: number, message: string): never {
  throw new Refusal(status, code, message);
}

const invalid = () => refuse(400, 50035, "Invalid Form Body");

export const unlessNamed = (userAgent = ""): Reply | undefined =>
  userAgent.startsWith("DiscordBot (")
    ? undefined
    : { status: 403, body: { code: 40333, message: "internal network error" } };

/** A message's text and those whom it pings, if it is within the limits. */
export function read({ content, allowed_mentions: allowed, nonce }: any): [string, string[]] {
  if (!content) refuse(400, 50006, "Cannot send an empty message");
  if (content.length > 2000 || String(nonce ?? "").length > 25) invalid();
  const parsed: string[] = allowed ? (allowed.parse ?? []) : ["everyone", "roles", "users"];
  const kindOf = (mention: string) =>
    mention[0] === "@" ? "everyone" : mention[2] === "&" ? "roles" : "users";
  const mentions: string[] = content.match(/@everyone|@here|<@[!&]?\d+>/g) ?? [];
  return [content, mentions.filter((mention) => parsed.includes(kindOf(mention)))];
}

const isValidCommand = ({ name, description, options = [] }: any): boolean =>
  /^[-_a-z\d]{1,32}$/.test(name) &&
  description?.length <= 100 &&
  options.every(isValidCommand) &&
  options.every(({ required }: any, at: number) => !required || at === 0 || options[at - 1].required);

export function createRest(applicationId: string) {
  const guilds: DiscordGuild[] = [];
  const commands: any[] = [];
  const interactions = new Map<string, { at: number; replies: ChatMessage[] }>();
  const threads = new Map<string, { channelId: string; messages: ChatMessage[] }>();
  const nonces = new Map<string, ChatMessage>();

  function guildOf(id: string) {
    return guilds.find((guild) => guild.id === id && guild.hasBot) ?? refuse(404, 10004, "Unknown Guild");
  }

  function channelOf(id: string, needed: Permission) {
    const guild = guilds.find(({ channels }) => channels.some((each) => each.id === id));
    const channel = guild?.channels.find((each) => each.id === id) ?? refuse(404, 10003, "Unknown Channel");
    if (!guild!.hasBot || channel.denied.includes("view")) refuse(403, 50001, "Missing Access");
    if (channel.denied.includes(needed)) refuse(403, 50013, "Missing Permissions");
    return { ...channel, guild_id: guild!.id };
  }

  const messageOf = (channelId: string, id: string, needed: Permission) =>
    channelOf(channelId, needed).messages.find((each) => each.id === id) ??
    refuse(404, 10008, "Unknown Message");

  function repliesOf(application: string, token: string) {
    const found = application === applicationId && interactions.get(token);
    if (!found || Date.now() - found.at > 15 * 60_000) refuse(401, 50027, "Invalid Webhook Token");
    return found.replies;
  }

  function post(body: any, channelId: string) {
    const thread = threads.get(channelId);
    const channel = channelOf(thread?.channelId ?? channelId, thread ? "threads" : "send");
    if ([4, 15].includes(channel.type)) refuse(400, 50008, "Cannot send messages in a non-text channel");
    if (channel.locked) refuse(403, 160005, "Thread is locked");
    if (body.message_reference) messageOf(channelId, body.message_reference.message_id, "view");
    const message = newMessage(snowflake(), ...read(body));
    const earlier = body.enforce_nonce && nonces.get(body.nonce);
    if (earlier && Date.now() - earlier.at < 3 * 60_000) return { id: earlier.id };
    nonces.set(body.nonce, message);
    (thread ?? channel).messages.push(message);
    return { id: message.id };
  }

  const react = (on: boolean) => (_: any, channelId: string, id: string, emoji: string) => {
    const message = messageOf(channelId, id, "react");
    if (!/^\p{Extended_Pictographic}/u.test(emoji)) refuse(400, 10014, "Unknown Emoji");
    message.reactions = [...message.reactions.filter((each) => each !== emoji), ...(on ? [emoji] : [])];
  };

  const routes: Record<string, (body: any, ...ids: any[]) => object | void> = {
    "GET /guilds/*": (_, id) => ({ id, name: guildOf(id).name }),
    "GET /guilds/*/channels": (_, id) =>
      guildOf(id).channels.map(({ id, name, type }) => ({ id, name, type })),
    "GET /channels/*"(_, id) {
      const { name, type, guild_id } = channelOf(id, "view");
      return { id, name, type, guild_id };
    },
    "POST /channels/*/messages": post,
    "PATCH /channels/*/messages/*"(body, channelId, id) {
      editMessage(messageOf(channelId, id, "view"), ...read(body));
      return { id };
    },
    "PUT /channels/*/messages/*/reactions/*/@me": react(true),
    "DELETE /channels/*/messages/*/reactions/*/@me": react(false),
    "POST /channels/*/messages/*/threads"({ name }, channelId, id) {
      const { thread } = messageOf(channelId, id, "threads");
      if (!name || name.length > 100) invalid();
      if (threads.has(id)) refuse(400, 160004, "A thread has already been created for this message");
      threads.set(id, { channelId, messages: thread });
      return { id };
    },
    "PUT /applications/*/commands"(body, id) {
      if (id !== applicationId) refuse(403, 50001, "Missing Access");
      if (!body.every(isValidCommand)) invalid();
      commands.splice(0, Infinity, ...body);
      return body;
    },
    "PATCH /webhooks/*/*/messages/@original"(body, application, token) {
      return (repliesOf(application, token)[0] = newMessage(snowflake(), ...read(body)));
    },
    "POST /webhooks/*/*"(body, application, token) {
      const replies = repliesOf(application, token);
      return replies[replies.push(newMessage(snowflake(), ...read(body))) - 1];
    },
  };

  return {
    guilds,
    commands,
    interactions,
    /** The route's pattern, its first id, and how to answer it. */
    match(method: string, path: string) {
      for (const [route, run] of Object.entries(routes)) {
        const found = new RegExp(`^${route.replaceAll("*", "([^/]+)")}$`).exec(
          `${method} ${decodeURIComponent(path)}`,
        );
        if (found) return { route, id: found[1], run: (body: unknown) => run(body, ...found.slice(1)) };
      }
    },
    clear() {
      guilds.length = commands.length = 0;
      for (const store of [interactions, threads, nonces]) store.clear();
    },
  };
}
