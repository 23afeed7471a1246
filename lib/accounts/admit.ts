import { now } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { db, type Transaction } from "@/lib/platform/db";
import { siteSettings } from "@/lib/site/settings";
import { createUser } from "./create-user";

/** Whether an address may sign in. The operator's choice holds back only strangers. */
export async function maySignIn(email: string) {
  const { signUp, signUpDomains } = await siteSettings();
  return (
    signUp === "open" ||
    (signUp === "domains" && signUpDomains.includes(email.split("@")[1]!)) ||
    config().ADMIN_EMAILS.includes(email) ||
    (await db().user.count({ where: { email } })) > 0 ||
    (await db().invitation.count({ where: { email, expiresAt: { gt: now() } } })) > 0
  );
}

/** The user of an address that has been proved, or with null the built-in operator. Made if need be. */
export async function userFor(tx: Transaction, email: string | null, name?: string | null) {
  // Two first sign-ins at once take turns, and the second finds the user.
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${`user:${email ?? ""}`}))`;
  const known = await tx.user.findFirst({ where: email ? { email } : { email: null, isOperator: true } });
  return known ?? (await createUser(tx, { email, name, isOperator: !email })).user;
}
