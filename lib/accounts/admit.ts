import { now } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { db, takeTurns, type Transaction } from "@/lib/platform/db";
import { isMailed } from "@/lib/senders/senders";
import { siteSettings, type SiteSettings } from "@/lib/site/settings";
import { createUser } from "./create-user";

export const isOpenTo = ({ signUp, signUpDomains }: SiteSettings, email: string) =>
  signUp === "open" || (signUp === "domains" && signUpDomains.includes(email.split("@")[1]!));

/** Whether an address has an account or may make one. The operator's choice holds back only strangers. */
export async function maySignIn(email: string) {
  return (
    isOpenTo(await siteSettings(), email) ||
    config().ADMIN_EMAILS.includes(email) ||
    (await db().user.count({ where: { email } })) > 0 ||
    (await db().invitation.count({ where: { email, fromOperator: true, expiresAt: { gt: now() } } })) > 0
  );
}

/** What a mailed link lets an address be. Whoever gets alerts must be able to stop them, even without an account. */
export async function admissionOf(email: string) {
  if (await maySignIn(email)) return "user";
  return (await isMailed(email)) ? "recipient" : null;
}

/** The user of an address that has been proved, or with null the built-in operator. Made if need be. */
export async function userFor(tx: Transaction, email: string | null, name?: string | null) {
  // Two first sign-ins at once take turns, and the second finds the user.
  await takeTurns(tx, `user:${email ?? ""}`);
  const known = await tx.user.findFirst({ where: email ? { email } : { email: null, isOperator: true } });
  return known ?? (await createUser(tx, { email, name, isOperator: !email })).user;
}
