// Who sends alerts to an address, apart from its own account. A sender is known by its destination.
import { requireUser } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { db, type Prisma } from "@/lib/platform/db";

export const STANDING = { status: { in: ["active", "paused"] } } satisfies Prisma.SubscriptionWhereInput;

export const sendersTo = (email: string | null): Prisma.DestinationWhereInput => ({
  address: { email: email ?? "" },
  OR: [
    { own: false, verifiedAt: { not: null } },
    // What it followed on the public page, while no account holds that.
    { own: true, workspaceId: null, subscriptions: { some: STANDING } },
  ],
});

export const isMailed = async (email: string | null) =>
  (await db().destination.count({ where: sendersTo(email) })) > 0 ||
  (await db().reader.count({
    where: { status: "active", destination: { address: { email: email ?? "" } } },
  })) > 0;

/** The address that the actor is signed in as. The built-in operator has none. */
export const provedAddress = (actor: Actor) =>
  (actor.kind === "visitor" && actor.recipient) || requireUser(actor).email;
