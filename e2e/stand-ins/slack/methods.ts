import { editMessage, newMessage } from "../chat";
import { areValidBlocks, isValidView, pingedBy } from "./blocks";
import { nextId, type SlackChannel, type SlackTeam } from "./team";

type Args = Record<string, string | undefined>;

/** Thrown with Slack's name for the error. */
export class Refusal extends Error {}

function refuse(error: string): never {
  throw new Refusal(error);
}

const isVisible = (team: SlackTeam, { id, isPrivate, joined }: SlackChannel) =>
  !isPrivate || (joined && (id.startsWith("D") || team.scopes.includes("groups:read")));

const channelOf = (team: SlackTeam, id = "") =>
  id.startsWith("U")
    ? team.dm(id)
    : (team.channels.find((each) => each.id === id && isVisible(team, each)) ?? refuse("channel_not_found"));

function joinedChannel(team: SlackTeam, id?: string) {
  const channel = channelOf(team, id);
  if (channel.archived) refuse("is_archived");
  return channel.joined ? channel : refuse("not_in_channel");
}

function messageOf(team: SlackTeam, channel = "", ts?: string) {
  if (channel.startsWith("U")) refuse("channel_not_found");
  return joinedChannel(team, channel).messages.find(({ id }) => id === ts) ?? refuse("message_not_found");
}

function pings({ text = "", blocks, link_names, parse }: Args) {
  if (!text && !blocks) refuse("no_text");
  if (blocks && !areValidBlocks(JSON.parse(blocks), 50)) refuse("invalid_blocks");
  return pingedBy(text + (blocks ?? ""), /^(true|1)$/.test(link_names ?? "") || parse === "full");
}

const describe = ({ id, name, isPrivate, joined, archived }: SlackChannel) => ({
  id,
  name,
  is_private: isPrivate,
  is_member: joined,
  is_archived: archived,
  is_im: id.startsWith("D"),
});

function viewIn({ view }: Args) {
  const parsed = JSON.parse(view!);
  return isValidView(parsed) ? parsed : refuse("invalid_arguments");
}

interface Method {
  scope?: string;
  /** For each workspace. Posts are limited by channel instead. */
  perMinute: number;
  run(team: SlackTeam, args: Args): object | void;
}

export const methods: Record<string, Method | undefined> = {
  "chat.postMessage": {
    scope: "chat:write",
    perMinute: Infinity,
    run(team, args) {
      const { id, messages } = joinedChannel(team, args.channel);
      const ts = `${Math.floor(Date.now() / 1000)}.${String(nextId()).padStart(6, "0")}`;
      const message = newMessage(ts, (args.text ?? "").slice(0, 40_000), pings(args));
      (args.thread_ts ? messageOf(team, id, args.thread_ts).thread : messages).push(message);
      return { channel: id, ts };
    },
  },
  "chat.update": {
    scope: "chat:write",
    perMinute: 50,
    run(team, args) {
      const { channel, ts, text = "" } = args;
      // The reference says characters, but the service is reported to count bytes.
      if (Buffer.byteLength(text) > 4000) refuse("msg_too_long");
      editMessage(messageOf(team, channel, ts), text, pings(args));
      return { channel, ts };
    },
  },
  "reactions.add": {
    scope: "reactions:write",
    perMinute: 50,
    run(team, { channel, timestamp, name = "" }) {
      const { reactions } = messageOf(team, channel, timestamp);
      if (!/^[\w+-]+$/.test(name)) refuse("invalid_name");
      if (reactions.includes(name)) refuse("already_reacted");
      reactions.push(name);
    },
  },
  "reactions.remove": {
    scope: "reactions:write",
    perMinute: 20,
    run(team, { channel, timestamp, name = "" }) {
      const { reactions } = messageOf(team, channel, timestamp);
      if (!reactions.includes(name)) refuse("no_reaction");
      reactions.splice(reactions.indexOf(name), 1);
    },
  },
  "conversations.info": {
    scope: "channels:read",
    perMinute: 50,
    run: (team, { channel }) => ({ channel: describe(channelOf(team, channel)) }),
  },
  "conversations.list": {
    scope: "channels:read",
    perMinute: 20,
    run(team, { types = "public_channel", exclude_archived, cursor, limit = "100" }) {
      const all = team.channels
        .filter((each) => isVisible(team, each) && !each.id.startsWith("D"))
        .filter(({ isPrivate }) => types.includes(isPrivate ? "private_channel" : "public_channel"))
        .filter(({ archived }) => !archived || exclude_archived !== "true");
      // Slack may give fewer than were asked for.
      const end = Number(cursor ?? 0) + Math.min(Number(limit), 200);
      const channels = all.slice(Number(cursor ?? 0), end).map(describe);
      return { channels, response_metadata: { next_cursor: end < all.length ? String(end) : "" } };
    },
  },
  "conversations.join": {
    scope: "channels:join",
    perMinute: 50,
    run(team, args) {
      const channel = channelOf(team, args.channel);
      if (channel.isPrivate) refuse("method_not_supported_for_channel_type");
      if (channel.archived) refuse("is_archived");
      channel.joined = true;
      return { channel: describe(channel) };
    },
  },
  "users.info": {
    scope: "users:read",
    perMinute: 100,
    run: (team, { user = "" }) => ({ user: { id: user, is_admin: team.admins.includes(user) } }),
  },
  "views.publish": {
    perMinute: 100,
    run: (team, args) => void team.homes.set(args.user_id!, viewIn(args)),
  },
  "views.open": {
    perMinute: 100,
    run(team, args) {
      if (!args.trigger_id) refuse("invalid_trigger_id");
      team.modals.push(viewIn(args));
    },
  },
};
