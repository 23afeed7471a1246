// A link in a mail is a newsletter's, a digest's or a project's. These find out which, and do what its page or its call asks.
import type { Actor } from "@/lib/accounts/actor";
import { findDigestLink, undoUnsubscribeFromAll, unsubscribeFromAll } from "@/lib/pace/digest-link";
import { msSince } from "@/lib/platform/clock";
import { db, type Reader } from "@/lib/platform/db";
import { confirm, findConfirmation } from "@/lib/subscriptions/confirm";
import {
  UNDO_WITHIN,
  undoUnsubscribe,
  unsubscribe,
  viewUnsubscription,
} from "@/lib/subscriptions/unsubscribe";
import { confirmSignUp, findSignUp } from "../sign-up/confirm-sign-up";
import { unsubscribeReader } from "./end-readers";
import { readerByToken } from "./token";

const canUndo = ({ endedAt, removedAt }: Reader) => !!endedAt && !removedAt && msSince(endedAt) < UNDO_WITHIN;

/** What the unsubscribe page shows, or null when the token is no reader's. It changes nothing. */
export async function viewReaderLink(token: unknown) {
  const { reader } = (await readerByToken(token)) ?? {};
  if (!reader) return null;
  const { id, name, signUp } = reader.topic;
  // Someone whom the owner removed can still unsubscribe, which keeps them from being added again.
  return {
    email: reader.email,
    topic: { id, name, signUp },
    subscribed: !reader.endedAt,
    canUndo: canUndo(reader),
  };
}

export const checkUnsubscribeLink = async (token: unknown) =>
  (await readerByToken(token)) ?? (await findDigestLink(token)) ?? viewUnsubscription(token);

export const checkConfirmLink = async (token: unknown) =>
  (await findSignUp(token)) ?? findConfirmation(token);

export async function confirmByLink(actor: Actor, token: unknown) {
  const request = await findSignUp(token);
  await (request ? confirmSignUp(actor, request) : confirm(actor, token));
}

export async function unsubscribeByLink(token: unknown) {
  const found = await readerByToken(token);
  if (!found) {
    const digest = await findDigestLink(token);
    return digest ? unsubscribeFromAll(digest) : unsubscribe(token);
  }
  await db().$transaction((tx) => unsubscribeReader(tx, found.reader, found.postId));
}

export async function undoByLink(actor: Actor, token: unknown) {
  const { reader } = (await readerByToken(token)) ?? {};
  if (!reader) {
    const digest = await findDigestLink(token);
    return digest ? undoUnsubscribeFromAll(digest) : undoUnsubscribe(actor, token);
  }
  if (!canUndo(reader)) return;
  await db().reader.updateMany({
    where: { id: reader.id, removedAt: null },
    data: { status: "active", endedAt: null, endedByPostId: null },
  });
}
