import { z } from "zod";
import { requireMember } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { db } from "@/lib/platform/db";
import { botOf } from "../bots";

export const installView = z.object({
  id: z.int(),
  channel: z.string().describe("`slack` or `discord`."),
  platform: z.string(),
  name: z.string(),
  removed: z.boolean().describe("The app was uninstalled from Slack."),
});

export type InstallView = z.output<typeof installView>;

export async function listInstalls(actor: Actor, workspaceId: number) {
  await requireMember(actor, workspaceId);
  const installs = await db().chatInstall.findMany({ where: { workspaceId }, orderBy: { id: "asc" } });
  const items = installs.map(({ id, channel, name, secret }): InstallView => {
    return { id, channel, name, platform: botOf({ channel }).title, removed: channel === "slack" && !secret };
  });
  return { items, next: null };
}
