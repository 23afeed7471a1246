// Slack and Discord beside the world. Call `useWorld({ ...chatSettings })`, then `useChat()`.
import { afterAll, beforeEach } from "vitest";
import { SLACK_SCOPES } from "@/lib/channels";
import { db } from "@/lib/platform/db";
import { encryptJson } from "@/lib/platform/secrets";
import { startDiscord } from "../stand-ins/discord";
import { startSlack } from "../stand-ins/slack";

export const slack = await startSlack();
export const discord = await startDiscord();
export const chatSettings = { ...slack.settings, ...discord.settings };

export function useChat() {
  beforeEach(() => [slack, discord].forEach((standIn) => standIn.reset()));
  afterAll(() => Promise.all([slack.close(), discord.close()]));
}

/** A Slack workspace or Discord server with the bot in it. With a `workspaceId`, it is linked to that. */
export async function installBot(channel: "slack" | "discord", { name = "Acme", workspaceId = 0 } = {}) {
  const team = channel === "slack" ? slack.addTeam(name, [...SLACK_SCOPES]) : discord.addGuild(name);
  workspaceId ||= (await db().workspace.create({ data: { name, createdAt: new Date() } })).id;
  const secret = "token" in team ? encryptJson({ token: team.token, grantedAt: 0 }) : null;
  const install = await db().chatInstall.create({
    data: { channel, teamId: team.id, name, workspaceId, secret },
  });

  /** A channel on the stand-in, with its destination. */
  async function addDestination(name = "releases") {
    const room = team.addChannel(name);
    const where = { channel, workspaceId, installId: install.id, target: room.id, label: `#${name}` };
    const { id } = await db().destination.create({ data: { ...where, own: false, verifiedAt: new Date() } });
    return { id, room, messages: room.messages };
  }
  return { team, install, workspaceId, addDestination };
}

/** An install with two channels. */
export async function twoOfBot(id) {
  const bot = await installBot(id);
  const [one, other] = [await bot.addDestination("one"), await bot.addDestination("other")];
  return { ...bot, one, other, deleteOne: () => bot.team.deleteChannel(one.room) };
}
