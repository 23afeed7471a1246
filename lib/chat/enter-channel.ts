import type { ChannelName } from "@/lib/channels/bot";
import { invalidField } from "@/lib/errors";
import { now } from "@/lib/platform/clock";
import { db, type ChatInstall } from "@/lib/platform/db";
import { botOf } from "./bots";
import { lockInstall, teamOf } from "./installs/install";
import { MOST_CHANNELS } from "./limits";

/** The install's destination for a target that the bot can post to. One that was disabled works again. */
export const saveChannel = (installId: number, { target, label }: { target: string; label: string }) =>
  db().$transaction(async (tx) => {
    const { workspaceId, channel } = await lockInstall(tx, installId);
    const known = await tx.destination.findFirst({ where: { installId, target } });
    // A Discord server that adds the bot again shows it in no other way, unless its events are set up.
    if (known?.disabledFor && channel === "discord")
      await tx.destination.updateMany({
        where: { installId, disabledFor: known.disabledFor },
        data: { disabledFor: null },
      });
    // Where the platform gave no name, the id stands for it, and does not replace one that is known.
    const data = { label: label === `#${target}` ? undefined : label, disabledFor: null };
    if (known) return tx.destination.update({ where: { id: known.id }, data });

    if ((await tx.destination.count({ where: { installId } })) >= MOST_CHANNELS)
      throw invalidField("channel", `The bot posts in at most ${MOST_CHANNELS} channels.`);
    // A channel that two Slack workspaces share has one id in both.
    if (await tx.destination.count({ where: { workspaceId, channel, target } }))
      throw invalidField("channel", `${label} is a destination already, through another Slack workspace.`);
    return tx.destination.create({
      data: { workspaceId, channel, installId, target, label, own: false, verifiedAt: now() },
    });
  });

export const enterChannel = async (install: ChatInstall, name: ChannelName) =>
  saveChannel(install.id, await botOf(install).enter(teamOf(install), name));
