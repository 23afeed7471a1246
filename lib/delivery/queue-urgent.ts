import { randomUUID } from "node:crypto";
import type { PlainKind } from "@/lib/channels/content";
import { now } from "@/lib/platform/clock";
import type { Transaction } from "@/lib/platform/db";
import { deriveToken, hashToken } from "@/lib/platform/secrets";

/**
 * Queues a message that someone is waiting for, and returns the hash of the token that its link will hold.
 * The caller throttles it, and calls `startSending` once the transaction has committed.
 */
export async function queueUrgent(
  tx: Transaction,
  destinationId: number,
  kind: PlainKind | "postTest" | "postWaiting",
  postId?: number,
) {
  const key = `${kind}:${postId ? `${postId}:` : ""}${randomUUID()}`;
  await tx.$executeRaw`
    INSERT INTO "Delivery" ("destinationId", "workspaceId", key, channel, kind, urgent, "dueAt", "createdAt")
    SELECT id, "workspaceId", ${key}, channel, ${kind}::"DeliveryKind", true, GREATEST(${now()}, "heldUntil"), ${now()}
    FROM "Destination" WHERE id = ${destinationId}`;
  return hashToken(deriveToken(key));
}
