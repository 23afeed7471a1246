import { z } from "zod";
import { requireMember } from "@/lib/accounts/access";
import { throttleActor, type Actor } from "@/lib/accounts/actor";
import { channels, findChannel } from "@/lib/channels";
import { validate } from "@/lib/errors/validate";
import { HOUR } from "@/lib/platform/clock";

const LOOK_UPS = { count: 30, per: HOUR };

export const choicesRequest = z
  .looseObject({ channel: z.enum(channels.filter(({ form }) => form?.lookUp).map(({ id }) => id)) })
  .meta({ example: { channel: "telegram", token: "123456:XXXXXXXXXXXXXXXXXXXXXXXX" } });

export const choicesView = z.object({ items: z.array(z.object({ value: z.string(), label: z.string() })) });

/** What one field of a channel's form could be, given the others. Nothing is stored. */
export async function lookUpChoices(actor: Actor, workspaceId: number, input: unknown) {
  await requireMember(actor, workspaceId);
  const { channel } = validate(choicesRequest, input);
  await throttleActor(actor, "look-up-choices", LOOK_UPS);
  return { items: await findChannel(channel)!.form!.lookUp!.run(input) };
}
