import { z } from "zod";
import { queueUrgent } from "@/lib/delivery/queue-urgent";
import { ownDestination } from "@/lib/destinations/own-destination";
import { validate } from "@/lib/errors/validate";
import { fromNow, HOUR } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { hashToken } from "@/lib/platform/secrets";
import { allow } from "@/lib/platform/throttle";
import { startSending } from "@/lib/scheduling/start-work";
import { emailAddress, inboxOf } from "@/lib/subscriptions/email-address";
import { throttleActor, type Actor } from "./actor";
import { admissionOf } from "./admit";
import { nextPath } from "./next-path";
import { LINK_LASTS } from "./operator-link";

const REQUESTS_PER_CLIENT = { count: 30, per: HOUR };
const UNUSED_LINKS = { count: 5, per: 5 * HOUR };

const signInRequest = z.object({ email: emailAddress, next: z.unknown().optional().transform(nextPath) });

// A user has an allowance of their own, or requests for other spellings of their inbox would lock them out.
const allowanceKeys = (email: string) => ({
  user: `sign-in-user:${email}`,
  stranger: `sign-in-inbox:${inboxOf(email)}`,
});

export async function restoreSignInAllowance(email: string) {
  await db().throttle.deleteMany({ where: { key: { in: Object.values(allowanceKeys(email)) } } });
}

/** Mails a sign-in link. It answers alike whether or not it did. `browser` is a cookie of the browser that asks. */
export async function requestSignIn(actor: Actor, input: unknown, browser: string) {
  const { email, next } = validate(signInRequest, input);
  await throttleActor(actor, "sign-in", REQUESTS_PER_CLIENT);
  const who = (await db().user.count({ where: { email } })) ? "user" : "stranger";
  if ((await admissionOf(email)) && (await allow(allowanceKeys(email)[who], UNUSED_LINKS))) {
    await db().$transaction(async (tx) => {
      const tokenHash = await queueUrgent(tx, await ownDestination(tx, email), "signIn");
      await tx.signInLink.create({
        data: { tokenHash, email, next, browserHash: hashToken(browser), expiresAt: fromNow(LINK_LASTS) },
      });
    });
    startSending();
  }
  return { email };
}
