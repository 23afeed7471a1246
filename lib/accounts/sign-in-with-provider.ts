import { db } from "@/lib/platform/db";
import { emailAddress } from "@/lib/subscriptions/email-address";
import { maySignIn, userFor } from "./admit";
import { fitName } from "./name";
import { startSession } from "./sessions";

interface Identity {
  /** The provider's URL, so that another provider's user of the same id is someone else. */
  provider: string;
  providerUserId: string;
  /** Only an address that the provider says is verified. */
  verifiedEmail?: string | null;
  name?: string | null;
}

export type Refusal = "unverified" | "closed";

/** The provider's id decides who it is. The address counts only the first time, to find or make their user. */
export async function signInWithProvider({
  verifiedEmail,
  name,
  ...key
}: Identity): Promise<{ sessionId: string } | { refusal: Refusal }> {
  const known = await db().account.findUnique({ where: { provider_providerUserId: key } });
  if (known) return { sessionId: await startSession(known.userId) };

  const email = emailAddress.safeParse(verifiedEmail).data;
  // What forgives a pasted address would take a look-alike for the real one.
  if (!email || email !== verifiedEmail?.replace(/[A-Z]/g, (letter) => letter.toLowerCase()))
    return { refusal: "unverified" };
  if (!(await maySignIn(email))) return { refusal: "closed" };
  const userId = await db().$transaction(async (tx) => {
    const { id } = await userFor(tx, email, fitName(name));
    await tx.account.createMany({ data: { ...key, userId: id }, skipDuplicates: true });
    return id;
  });
  return { sessionId: await startSession(userId) };
}
