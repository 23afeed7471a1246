import { slackApi } from "@/lib/channels";
import type { Line } from "@/lib/channels/message";
import { AppError } from "@/lib/errors";
import { config } from "@/lib/platform/config";
import { teamOf } from "../installs/install";
import { LINK_MINUTES, offerLink } from "../installs/link";
import type { ChatMember } from "../member";

async function isAdmin({ channel, manages, install, userId }: ChatMember) {
  if (channel === "discord") return manages;
  const api = await slackApi(teamOf(install).secret);
  const { user } = await api.users.info({ user: userId });
  return user?.is_admin || user?.is_owner;
}

/** Whoever holds the link can take the install to a workspace of theirs, so an ordinary member gets none. */
export async function link(member: ChatMember): Promise<Line[]> {
  if (!(await isAdmin(member))) {
    const who =
      member.channel === "slack" ? "an admin of this Slack workspace" : "someone who may manage this server";
    throw new AppError("forbidden", { message: `Only ${who} can link it to the dashboard.` });
  }
  const url = config().BASE_URL + (await offerLink(member.install.id));
  return [
    [
      { link: "Choose a dashboard workspace", url },
      `. The link works once, for ${LINK_MINUTES} minutes. Keep it to yourself.`,
    ],
  ];
}
