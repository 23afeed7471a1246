import { throttleActor, type ChatActor } from "@/lib/accounts/actor";
import { discordServerName } from "@/lib/channels";
import { AppError } from "@/lib/errors";
import { config } from "@/lib/platform/config";
import { db, type ChatInstall } from "@/lib/platform/db";
import { findInstall, saveInstall } from "./installs/install";
import { COMMANDS } from "./limits";
import type { Caller } from "./request";

/** Someone in a chat. They reach their install's channels, and nothing else of its workspace. */
export type ChatMember = Caller & { actor: ChatActor; install: ChatInstall };

async function installOf({ channel, teamId }: Caller) {
  const install = await findInstall(db(), channel, teamId);
  if (channel === "discord")
    return install ?? (await saveInstall(channel, teamId, { name: await discordServerName(teamId) })).install;
  if (install?.secret) return install;
  throw new AppError("forbidden", {
    message: `The app is not installed in this Slack workspace. Install it at ${config().BASE_URL}/slack/install`,
  });
}

/** A Discord server's first command makes its install, as Discord's install page tells us nothing. */
export async function admit(caller: Caller): Promise<ChatMember> {
  const install = await installOf(caller);
  const actor = { kind: "chat", installId: install.id } as const;
  await throttleActor(actor, "command", COMMANDS);
  return { ...caller, actor, install };
}
