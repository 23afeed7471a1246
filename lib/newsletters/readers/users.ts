// The newsletter service's users. A user's id is that of an Address.
import { z } from "zod";
import { requireOperatorKey, type Actor } from "@/lib/accounts/actor";
import { addressId } from "@/lib/destinations/own-destination";
import { AppError } from "@/lib/errors";
import { topicIdSchema, validate } from "@/lib/errors/validate";
import { chunksById, jsonPieces, mapChunks } from "@/lib/platform/chunks";
import { db } from "@/lib/platform/db";
import { emailAddress } from "@/lib/subscriptions/email-address";
import { ensureTopic } from "../topics/access";
import { fieldValue } from "./edit-readers";
import { vouch } from "./vouch";

const NOT_AN_OBJECT = "Send a JSON object.";

export const newUser = z.object(
  { email: emailAddress, name: fieldValue.nullish().describe("Fills `#{username}` in posts.") },
  NOT_AN_OBJECT,
);
export const topicSubscription = z.object({ userId: topicIdSchema, topicId: topicIdSchema }, NOT_AN_OBJECT);
export const topicUsersQuery = z.object({ topicId: topicIdSchema });

export async function createTopicUser(actor: Actor, input: unknown) {
  requireOperatorKey(actor);
  const { email, name } = validate(newUser, input);
  return db().$transaction(async (tx) => {
    const id = await addressId(tx, email);
    const { count } = await tx.address.updateMany({
      where: { id, kept: false },
      data: { kept: true, name: name || null },
    });
    if (!count) throw new AppError("user_exists");
    return { id, email };
  });
}

/** The key's holder vouches for consent. */
export async function subscribeTopicUser(actor: Actor, input: unknown) {
  requireOperatorKey(actor);
  const { userId, topicId } = validate(topicSubscription, input);
  return db().$transaction(async (tx) => {
    // Someone who only follows releases is no user, so a mistyped id cannot reach them.
    const user = await tx.address.findFirst({
      where: { id: userId, OR: [{ kept: true }, { destinations: { some: { readers: { some: {} } } } }] },
    });
    if (!user) throw new AppError("not_found");
    await ensureTopic(actor, topicId, tx);
    // So that of two equal calls at once, one is the repeat.
    await addressId(tx, user.email);
    const [outcome] = await vouch(tx, topicId, [
      { email: user.email, fields: user.name ? { name: user.name } : {} },
    ]);
    if (outcome !== "added") throw new AppError(outcome === "duplicate" ? "already_subscribed" : "opted_out");
    return { user_id: userId, topic_id: topicId };
  });
}

/** The pieces of a JSON array. */
export function listTopicUsers(actor: Actor, input: unknown) {
  requireOperatorKey(actor);
  const { topicId } = validate(topicUsersQuery, input);
  const chunks = chunksById(
    (after) => db().$queryRaw<{ id: number; userId: number; email: string }[]>`
      SELECT id, email, (SELECT "addressId" FROM "Destination" WHERE id = "destinationId") AS "userId" FROM "Reader"
      WHERE "topicId" = ${topicId} AND status = 'active' AND id > ${after} ORDER BY id LIMIT 2000`,
  );
  return jsonPieces(mapChunks(chunks, ({ userId, email }) => ({ user_id: userId, email })));
}
