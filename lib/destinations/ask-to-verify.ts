import { requireMember } from "@/lib/accounts/access";
import { throttleActor, type Actor } from "@/lib/accounts/actor";
import { queueUrgent } from "@/lib/delivery/queue-urgent";
import { invalidField } from "@/lib/errors";
import { DAY } from "@/lib/platform/clock";
import { db, type Destination } from "@/lib/platform/db";
import { allow } from "@/lib/platform/throttle";
import { startSending } from "@/lib/scheduling/start-work";
import { inboxOf } from "@/lib/subscriptions/email-address";
import { findDestination } from "./find-destination";

const PER_USER = { count: 20, per: DAY };
const PER_INBOX = { count: 5, per: DAY };

export const throttleAsking = (actor: Actor) => throttleActor(actor, "verify", PER_USER);

/** Mails a link that replaces the last. An inbox that has had its fill gets none, and nobody is told so. */
export async function mailVerification({ id, target }: Destination) {
  if (!(await allow(`verify-inbox:${inboxOf(target)}`, PER_INBOX))) return;
  await db().$transaction(async (tx) => {
    const verifyTokenHash = await queueUrgent(tx, id, "verification");
    await tx.destination.update({ where: { id }, data: { verifyTokenHash } });
    // What became of it would tell of the address, so it joins the log only once the address agrees.
    await tx.delivery.updateMany({
      where: { destinationId: id, kind: "verification" },
      data: { workspaceId: null },
    });
  });
  startSending();
}

export async function resendVerification(actor: Actor, workspaceId: number, destinationId: number) {
  await requireMember(actor, workspaceId);
  const destination = await findDestination(workspaceId, destinationId);
  if (destination.verifiedAt) throw invalidField("destinationId", "This destination is verified already.");
  await throttleAsking(actor);
  await mailVerification(destination);
}
