import { AppError } from "@/lib/errors";
import { now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { hashToken } from "@/lib/platform/secrets";
import { lookUpHash } from "@/lib/subscriptions/tokens";
import { maySignIn, userFor } from "./admit";
import { nextPath } from "./next-path";
import { restoreSignInAllowance } from "./request-sign-in";
import { startSession } from "./sessions";

/** Sign-up may have closed since the link was mailed. */
async function usableLink(token: unknown) {
  const link = await db().signInLink.findFirst({
    where: { tokenHash: lookUpHash(token), expiresAt: { gt: now() } },
  });
  if (link && (link.fromOperator || (await maySignIn(link.email!)))) return link;
  throw new AppError("token_not_found");
}

/** Changes nothing, as mail scanners open links. */
export async function viewSignInLink(token: unknown, browser?: string) {
  const { email, browserHash } = await usableLink(token);
  return { email, askedInThisBrowser: !!browser && !!browserHash && hashToken(browser).equals(browserHash) };
}

/** Uses the link up, and starts a session. */
export async function signInWithLink(token: unknown) {
  const { tokenHash, email, next } = await usableLink(token);
  const user = await db().$transaction(async (tx) => {
    const { count } = await tx.signInLink.deleteMany({ where: { tokenHash } });
    if (!count) throw new AppError("token_not_found");
    return userFor(tx, email);
  });
  if (email) await restoreSignInAllowance(email);
  return { sessionId: await startSession(user.id), next: nextPath(next) };
}
