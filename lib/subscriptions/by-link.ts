// A link in a mail is a newsletter's, a digest's or a project's. These find out which, and do what its page or its call asks.
import type { Actor } from "@/lib/accounts/actor";
import { unsubscribeReader } from "@/lib/newsletters/readers/end-readers";
import { undoReaderUnsubscribe } from "@/lib/newsletters/readers/links";
import { readerByToken } from "@/lib/newsletters/readers/token";
import { confirmSignUp, findSignUp } from "@/lib/newsletters/sign-up/confirm-sign-up";
import { findDigestLink, undoUnsubscribeFromAll, unsubscribeFromAll } from "@/lib/pace/digest-link";
import { db } from "@/lib/platform/db";
import { confirm, findConfirmation } from "./confirm";
import { undoUnsubscribe, unsubscribe, viewUnsubscription } from "./unsubscribe";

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
  if (found) return db().$transaction((tx) => unsubscribeReader(tx, found.reader, found.postId));
  const digest = await findDigestLink(token);
  return digest ? unsubscribeFromAll(digest) : unsubscribe(token);
}

export async function undoByLink(actor: Actor, token: unknown) {
  const { reader } = (await readerByToken(token)) ?? {};
  if (reader) return undoReaderUnsubscribe(reader);
  const digest = await findDigestLink(token);
  return digest ? undoUnsubscribeFromAll(digest) : undoUnsubscribe(actor, token);
}
