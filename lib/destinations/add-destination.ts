import { z } from "zod";
import { requireMember } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { invalidField } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { emailAddress } from "@/lib/subscriptions/email-address";
import { lockWorkspace } from "@/lib/workspaces/change-workspace";
import { mailVerification, throttleAsking } from "./ask-to-verify";
import { loadDestinations, MAX_DESTINATIONS } from "./list-destinations";
import { addressId } from "./own-destination";

export const destinationRequest = z
  .object({ channel: z.enum(["email"], "Choose email.").default("email"), target: emailAddress })
  .meta({ example: { channel: "email", target: "releases@example.com" } });

/** The member's own address is verified at once. Any other is asked. */
export async function addDestination(actor: Actor, workspaceId: number, input: unknown) {
  const { user } = await requireMember(actor, workspaceId);
  const { channel, target } = validate(destinationRequest, input);
  const verifiedAt = target === user.email ? now() : null;
  if (!verifiedAt) await throttleAsking(actor);

  const destination = await db().$transaction(async (tx) => {
    await lockWorkspace(tx, workspaceId);
    const others = await tx.destination.findMany({
      where: { workspaceId, channel: { not: "inbox" }, installId: null },
    });
    if (others.some((other) => other.channel === channel && other.target === target))
      throw invalidField("target", "This address is a destination already.");
    if (others.length >= MAX_DESTINATIONS)
      throw invalidField(
        "target",
        `A workspace has at most ${MAX_DESTINATIONS} destinations. Remove one first.`,
      );
    return tx.destination.create({
      data: { workspaceId, channel, target, own: false, verifiedAt, addressId: await addressId(tx, target) },
    });
  });
  if (!verifiedAt) await mailVerification(destination);
  return (await loadDestinations(workspaceId, destination.id))[0]!;
}
