import { requireMember } from "@/lib/accounts/access";
import { throttleActor, type Actor } from "@/lib/accounts/actor";
import { findChannel } from "@/lib/channels";
import { invalidField } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { db } from "@/lib/platform/db";
import { decryptJson, encryptJson } from "@/lib/platform/secrets";
import { lockWorkspace } from "@/lib/workspaces/change-workspace";
import { ADDS } from "./add-destination";
import { findDestination } from "./find-destination";
import { destinationRequest } from "./forms";
import { loadDestinations } from "./list-destinations";

/** Its subscriptions, pace, log and signing secret stay, and so does its name unless one is given. */
export async function changeAddress(actor: Actor, workspaceId: number, id: number, input: unknown) {
  await requireMember(actor, workspaceId);
  const { channel, secret: stored } = await findDestination(workspaceId, id);
  const form = findChannel(channel)?.form;
  if (!form)
    throw invalidField("destinationId", "Only a destination added by a URL or a token can change it.");
  const values = validate(destinationRequest, input) as { channel?: string; name?: string };
  if (values.channel !== channel) throw invalidField("channel", `This destination's channel is ${channel}.`);
  await throttleActor(actor, "add-destination", ADDS);

  const { target, lane, secret } = form.read(values);
  const signing = form.renew && decryptJson<object>(stored!);
  const field = Object.keys(form.fields.shape)[0]!;
  await db().$transaction(async (tx) => {
    await lockWorkspace(tx, workspaceId);
    const others = await tx.destination.findMany({ where: { workspaceId, id: { not: id } } });
    if (others.some((other) => other.channel === channel && other.target === target))
      throw invalidField(field, "This address is a destination already.");
    if (others.some((other) => other.label === values.name))
      throw invalidField("name", "Another destination has this name.");
    const { count } = await tx.destination.updateMany({
      where: { id, secret: stored },
      data: {
        target,
        lane,
        label: values.name,
        disabledFor: null,
        heldUntil: null,
        secret: encryptJson({ ...signing, ...(secret as object) }),
      },
    });
    if (!count) throw invalidField(field, "Someone else has just changed this destination.");
  });
  return (await loadDestinations(workspaceId, id))[0]!;
}
