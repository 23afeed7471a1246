import { fitName } from "@/lib/accounts/name";
import type { Team } from "@/lib/channels/bot";
import { enableDestinations } from "@/lib/destinations/disable";
import { now } from "@/lib/platform/clock";
import { db, takeTurns, type ChatInstall, type Transaction } from "@/lib/platform/db";
import { decryptJson } from "@/lib/platform/secrets";

export const teamOf = ({ teamId, secret }: ChatInstall): Team => ({
  teamId,
  secret: secret ? decryptJson(secret) : undefined,
});

export const findInstall = (tx: Transaction, channel: string, teamId: string) =>
  tx.chatInstall.findUnique({ where: { channel_teamId: { channel, teamId } } });

/** Adding a channel and moving to another workspace take turns, so that no channel is left behind. */
export async function lockInstall(tx: Transaction, id: number) {
  await tx.$executeRaw`SELECT FROM "ChatInstall" WHERE id = ${id} FOR NO KEY UPDATE`;
  return tx.chatInstall.findUniqueOrThrow({ where: { id } });
}

/** Where an install is while it is linked to no dashboard workspace. Nobody is a member of it. */
export const addOwnWorkspace = async (tx: Transaction, name: string) =>
  (await tx.workspace.create({ data: { name, createdAt: now() } })).id;

type Given = Partial<Pick<ChatInstall, "name" | "secret" | "defaultTarget">>;

/** Makes an install, or brings one back to life with its subscriptions, in the workspace where it was. */
export const saveInstall = (channel: string, teamId: string, given: Given) =>
  db().$transaction(async (tx) => {
    await takeTurns(tx, `install:${channel}:${teamId}`);
    const known = await findInstall(tx, channel, teamId);
    const name = fitName(given.name) ?? known?.name ?? teamId;
    const data = { ...given, name, removedAt: null };
    const install = known
      ? await tx.chatInstall.update({ where: { id: known.id }, data })
      : await tx.chatInstall.create({
          data: { ...data, channel, teamId, workspaceId: await addOwnWorkspace(tx, name) },
        });
    await enableDestinations(tx, { installId: install.id });
    return { install, isNew: !known };
  });
