import { cancelQueued } from "@/lib/delivery/cancel-queued";
import { forgetUnusedAddresses } from "@/lib/destinations/forget-addresses";
import { ago, DAY, now } from "@/lib/platform/clock";
import { db, sql } from "@/lib/platform/db";
import { INVITATION_LASTS } from "@/lib/workspaces/invitation-time";
import { LINK_LASTS } from "./operator-link";

/** Forgets links, sessions and invitations that have run out, and addresses that only ever got such a mail. */
export async function forgetExpired() {
  const expired = { where: { expiresAt: { lt: now() } } };
  await db().signInLink.deleteMany(expired);
  await db().session.deleteMany(expired);
  await db().invitation.deleteMany(expired);

  const heldUp = [
    { kind: "signIn" as const, createdAt: { lt: ago(LINK_LASTS) } },
    { kind: "invitation" as const, createdAt: { lt: ago(INVITATION_LASTS) } },
  ];
  const waiting = { channel: "email", urgent: true, dueAt: { not: null } };
  await cancelQueued(db(), { ...waiting, OR: heldUp }, "Its link expired before it could be sent.");

  // Each mail moves `allowanceFullAt` to the present. The day that follows is for its bounce to arrive.
  await db().$transaction((tx) => forgetUnusedAddresses(tx, sql`"allowanceFullAt" < ${ago(DAY)}`));
}
