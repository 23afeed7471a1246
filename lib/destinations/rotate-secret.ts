import { requireMember } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { findChannel } from "@/lib/channels";
import { invalidField } from "@/lib/errors";
import { db } from "@/lib/platform/db";
import { decryptJson, encryptJson } from "@/lib/platform/secrets";
import { findDestination } from "./find-destination";

export async function rotateSecret(actor: Actor, workspaceId: number, destinationId: number) {
  await requireMember(actor, workspaceId);
  const { channel, secret } = await findDestination(workspaceId, destinationId);
  const renewed = secret && findChannel(channel)?.form?.renew?.(decryptJson(secret));
  if (!renewed) throw invalidField("destinationId", "Only a webhook has a signing secret.");
  const { count } = await db().destination.updateMany({
    where: { id: destinationId, secret },
    data: { secret: encryptJson(renewed.secret) },
  });
  if (!count) throw invalidField("destinationId", "Someone else has just rotated this secret.");
  return { signingSecret: renewed.shown };
}
