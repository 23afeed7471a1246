// What the stand-ins have received, for each address and each room.
import { SLACK_SCOPES } from "@/lib/channels";
import { db, type Prisma } from "@/lib/platform/db";
import { encryptJson } from "@/lib/platform/secrets";
import type { ChatMessage } from "../stand-ins/chat";
import { HOOK_CHANNELS } from "../stand-ins/hooks";
import { addHookRoom } from "../support/hook-rooms";
import type { Stage } from "./stage";

export const CHAT_CHANNELS = ["slack", "discord", ...HOOK_CHANNELS];

/** One message as a stand-in took it. */
export interface Received {
  /** The news that it tells, each piece once. */
  tells: string[];
  at: number;
  /** For a webhook, its `webhook-id`. */
  id?: string;
}

export interface Recipient {
  channel: string;
  /** Its Destination's. */
  target: string;
  /** Any request that is meant for it holds this text. */
  mark: string;
  received(): Received[];
}

/** A release by the link to it, which no other release's message has; a flawed package; a newsletter's issue. */
const NEWS = /(?<=\/(?:tag|v)\/)2\.\d+\.\d+|flawed-\d+|Issue \d+/g;
const newsIn = (text = "") => [...new Set(text.match(NEWS))];

/** Returns how to make the Recipient of an address. */
export function watchMail({ resend, smtp }: Stage) {
  const byAddress = new Map<string, Received[]>();
  const mailbox = (to: string) => byAddress.get(to) ?? byAddress.set(to, []).get(to)!;
  resend.onMail = ({ to, text, at }) => mailbox(to[0]!).push({ tells: newsIn(text), at });
  return (target: string): Recipient => ({
    ...{ channel: "email", target, mark: `"${target}"` },
    received() {
      for (const { recipients, text, at } of smtp.mails.splice(0))
        mailbox(recipients[0]!).push({ tells: newsIn(text), at });
      return mailbox(target);
    },
  });
}

/** Installs both bots in a workspace, and returns how to give it a room on any channel but mail. */
export async function openChats({ slack, discord, hooks }: Stage, workspaceId: number) {
  const [team, guild] = [slack.addTeam("Acme", [...SLACK_SCOPES]), discord.addGuild()];
  const install = (channel: string, teamId: string, secret?: Prisma.Bytes) =>
    db().chatInstall.create({ data: { channel, teamId, name: "Acme", workspaceId, secret } });
  const bots = {
    slack: { team, ...(await install("slack", team.id, encryptJson({ token: team.token, grantedAt: 0 }))) },
    discord: { team: guild, ...(await install("discord", guild.id)) },
  };

  function addRoom(channel: string) {
    if (channel === "slack" || channel === "discord") {
      const room = bots[channel].team.addChannel("releases");
      return { room, mark: room.id, row: { target: room.id, installId: bots[channel].id } };
    }
    const { room, row } = addHookRoom(hooks, channel);
    return { room, row, mark: channel === "telegram" ? `"-${room.id}` : room.token };
  }

  const asPosted = ({ id, text, edits, at }: ChatMessage) => ({ id, at, tells: newsIn(edits[0] ?? text) });
  return async (channel: string) => {
    const { room, mark, row } = addRoom(channel);
    const data = { ...row, channel, workspaceId, own: false, verifiedAt: new Date() };
    const { id, target } = await db().destination.create({ data });
    return { id, channel, target, mark, received: () => room.messages.map(asPosted) };
  };
}
