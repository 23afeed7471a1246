import { z } from "zod";
import { requireMember } from "@/lib/accounts/access";
import { throttleActor, type Actor } from "@/lib/accounts/actor";
import { findChannel } from "@/lib/channels";
import type { Form } from "@/lib/channels/channel";
import { invalidField } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { DAY, now } from "@/lib/platform/clock";
import { db, type Transaction } from "@/lib/platform/db";
import { encryptJson } from "@/lib/platform/secrets";
import { lockWorkspace } from "@/lib/workspaces/change-workspace";
import { mailVerification, throttleAsking } from "./ask-to-verify";
import { destinationRequest } from "./forms";
import { destinationView, loadDestinations, MAX_DESTINATIONS } from "./list-destinations";
import { addressId } from "./own-destination";

export const ADDS = { count: 40, per: DAY };

export const addedView = destinationView.extend({
  signingSecret: z.string().optional().describe("For a webhook. It is shown this once."),
});

export type AddedView = z.output<typeof addedView>;

interface Place {
  workspaceId: number;
  channel: string;
  target: string;
}

/** Locks the workspace, and returns its other destinations. A refusal is about `field`. */
async function makeRoom(tx: Transaction, { workspaceId, channel, target }: Place, field: string) {
  await lockWorkspace(tx, workspaceId);
  const others = await tx.destination.findMany({
    where: { workspaceId, channel: { not: "inbox" }, installId: null },
  });
  if (others.some((other) => other.channel === channel && other.target === target))
    throw invalidField(field, "This address is a destination already.");
  if (others.length >= MAX_DESTINATIONS)
    throw invalidField(field, `A workspace has at most ${MAX_DESTINATIONS} destinations. Remove one first.`);
  return others;
}

/** The member's own address is verified at once. Any other is asked. */
async function addEmail(actor: Actor, place: Place, isOwn: boolean) {
  if (!isOwn) await throttleAsking(actor);
  const destination = await db().$transaction(async (tx) => {
    await makeRoom(tx, place, "target");
    const verifiedAt = isOwn ? now() : null;
    return tx.destination.create({
      data: { ...place, own: false, verifiedAt, addressId: await addressId(tx, place.target) },
    });
  });
  if (!isOwn) await mailVerification(destination);
  return { id: destination.id };
}

/** Nobody can be asked there. Knowing a secret address stands for consent, and the channel's limits do the rest. */
async function addByForm(
  actor: Actor,
  where: Omit<Place, "target">,
  form: Form,
  values: Record<string, unknown>,
) {
  await throttleActor(actor, "add-destination", ADDS);
  const { target, lane, label: usual, secret } = form.read(values);
  const [place, signing] = [{ ...where, target }, form.renew?.(secret)];
  const { id } = await db().$transaction(async (tx) => {
    const others = await makeRoom(tx, place, Object.keys(form.fields.shape)[0]!);
    const wanted = (values.name as string | undefined) ?? usual;
    let label = wanted;
    for (let count = 2; others.some((other) => other.label === label); count++)
      label = `${wanted} (${count})`;
    return tx.destination.create({
      data: {
        ...place,
        lane,
        label,
        own: false,
        verifiedAt: now(),
        secret: encryptJson(signing?.secret ?? secret),
      },
    });
  });
  return { id, signingSecret: signing?.shown };
}

export async function addDestination(actor: Actor, workspaceId: number, input: unknown): Promise<AddedView> {
  const { user } = await requireMember(actor, workspaceId);
  const values = validate(destinationRequest, input) as { channel?: string; target: string };
  const { channel = "email", target } = values;
  const { form } = findChannel(channel)!;
  const { id, ...shownOnce } = form
    ? await addByForm(actor, { workspaceId, channel }, form, values)
    : await addEmail(actor, { workspaceId, channel, target }, target === user.email);
  return { ...(await loadDestinations(workspaceId, id))[0]!, ...shownOnce };
}
