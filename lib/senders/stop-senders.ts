import { z } from "zod";
import type { Actor } from "@/lib/accounts/actor";
import { endConsent } from "@/lib/destinations/end-consent";
import { endSubscriptions } from "@/lib/destinations/end-subscriptions";
import { AppError } from "@/lib/errors";
import { idSchema, validate } from "@/lib/errors/validate";
import { db } from "@/lib/platform/db";
import { provedAddress, sendersTo } from "./senders";

export const stopRequest = z
  .strictObject({ destinationId: idSchema.optional().describe("Left out, all are stopped.") })
  .meta({ example: { destinationId: 1 } });

/** A workspace that is stopped must have the address verified again before it can send to it. */
export async function stopSenders(actor: Actor, input: unknown) {
  const email = provedAddress(actor);
  const { destinationId } = validate(stopRequest, input);
  const senders = await db().destination.findMany({ where: { ...sendersTo(email), id: destinationId } });
  if (destinationId && senders.length === 0) throw new AppError("not_found");
  for (const { id, own } of senders)
    await db().$transaction<unknown>((tx) => (own ? endSubscriptions : endConsent)(tx, id));
}
