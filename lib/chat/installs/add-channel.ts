import { z } from "zod";
import { requireMember } from "@/lib/accounts/access";
import { throttleActor, type Actor } from "@/lib/accounts/actor";
import { loadDestinations } from "@/lib/destinations/list-destinations";
import { AppError } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { HOUR } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { enterChannel } from "../enter-channel";

const ADDITIONS = { count: 60, per: HOUR };
const HINT = "Enter a channel's name, such as #releases.";

export const channelRequest = z
  .object({
    channel: z
      .string(HINT)
      .trim()
      .regex(/^#?[^\s#\p{Cc}]{1,100}$/u, HINT),
  })
  .meta({ example: { channel: "#releases" } });

/** Makes one of a linked install's channels a destination. */
export async function addChannel(actor: Actor, workspaceId: number, id: number, input: unknown) {
  await requireMember(actor, workspaceId);
  const install = await db().chatInstall.findFirst({ where: { id, workspaceId } });
  if (!install) throw new AppError("not_found");
  const name = validate(channelRequest, input).channel.replace("#", "");
  await throttleActor(actor, "add-channel", ADDITIONS);
  const destination = await enterChannel(install, { name });
  return (await loadDestinations(workspaceId, destination.id))[0]!;
}
