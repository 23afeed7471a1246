import { now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { removeWorkspaces } from "@/lib/workspaces/delete-workspace";

/** Deletes the installs that have been gone since the cut-off. One that is linked stays until it is unlinked. */
export async function forgetRemovedInstalls(cutOff: Date) {
  // Discord tells of no removal, so a server counts as gone while none of its channels takes messages.
  const working = { disabledFor: null };
  await db().chatInstall.updateMany({
    where: { channel: "discord", removedAt: null, destinations: { none: working } },
    data: { removedAt: now() },
  });
  await db().chatInstall.updateMany({
    where: { channel: "discord", removedAt: { not: null }, destinations: { some: working } },
    data: { removedAt: null },
  });
  const gone = await db().chatInstall.findMany({
    where: { removedAt: { lt: cutOff }, workspace: { members: { none: {} } } },
    take: 100,
  });
  for (const { workspaceId } of gone) await db().$transaction((tx) => removeWorkspaces(tx, [workspaceId]));
}
