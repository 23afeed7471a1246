import { discordServerName, SLACK_REMOVED, type SlackSecret } from "@/lib/channels";
import { disableDestinations } from "@/lib/destinations/disable";
import { HOUR, now, SECOND } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { findInstall, saveInstall, teamOf } from "./install";

/** Its token is forgotten and its deliveries end. Its subscriptions wait for another install. */
export async function noteRemovedFromSlack(teamId: string, at: number) {
  const install = await findInstall(db(), "slack", teamId);
  if (!install?.secret) return;
  // Slack resends events, so one may arrive after the app was installed again. Its time is in whole seconds.
  const before = (teamOf(install).secret as SlackSecret).grantedAt - at;
  if (before >= SECOND && before < HOUR) return;
  await db().$transaction(async (tx) => {
    const data = { secret: null, removedAt: now(), linkHash: null };
    await tx.chatInstall.update({ where: { id: install.id }, data });
    await disableDestinations(tx, { installId: install.id }, SLACK_REMOVED);
  });
}

export const noteAddedToDiscord = async (teamId: string) =>
  saveInstall("discord", teamId, { name: await discordServerName(teamId) });
