import { AppError } from "@/lib/errors";
import { now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { isSameBrowser, lookUpHash } from "@/lib/subscriptions/tokens";
import { admissionOf, userFor } from "./admit";
import { nextPath } from "./next-path";
import { restoreSignInAllowance } from "./request-sign-in";
import { startRecipientSession, startSession } from "./sessions";

/** Sign-up may have closed since the link was mailed. */
async function usableLink(token: unknown) {
  const link = await db().signInLink.findFirst({
    where: { tokenHash: lookUpHash(token), expiresAt: { gt: now() } },
  });
  const admission = link && (link.fromOperator ? "user" : await admissionOf(link.email!));
  if (!admission) throw new AppError("token_not_found");
  return { ...link, admission };
}

/** Changes nothing, as mail scanners open links. */
export async function viewSignInLink(token: unknown, browser?: string) {
  const { email, browserHash } = await usableLink(token);
  return { email, askedInThisBrowser: isSameBrowser(browser, browserHash) };
}

/** Uses the link up, and starts a session. */
export async function signInWithLink(token: unknown) {
  const { tokenHash, email, next, admission } = await usableLink(token);
  const user = await db().$transaction(async (tx) => {
    const { count } = await tx.signInLink.deleteMany({ where: { tokenHash } });
    if (!count) throw new AppError("token_not_found");
    return admission === "user" ? userFor(tx, email) : null;
  });
  if (email) await restoreSignInAllowance(email);
  if (!user) return { sessionId: await startRecipientSession(email!), next: "/senders" };
  return { sessionId: await startSession(user.id), next: nextPath(next) };
}
