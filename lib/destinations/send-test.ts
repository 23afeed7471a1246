import { requireMember } from "@/lib/accounts/access";
import { throttleActor, type Actor } from "@/lib/accounts/actor";
import { loadDelivery } from "@/lib/delivery-log/load-deliveries";
import { queueUrgent } from "@/lib/delivery/queue-urgent";
import { invalidField } from "@/lib/errors";
import { HOUR } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { startSending } from "@/lib/scheduling/start-work";
import { enableDestinations } from "./disable";
import { findDestination } from "./find-destination";

const TESTS = { count: 10, per: HOUR };

/** Queues a test, and returns its delivery, by which to see how it goes. */
export async function sendTest(actor: Actor, workspaceId: number, destinationId: number) {
  await requireMember(actor, workspaceId);
  const { channel, verifiedAt } = await findDestination(workspaceId, destinationId);
  if (channel === "inbox") throw invalidField("destinationId", "Nothing is sent to the inbox.");
  if (!verifiedAt) throw invalidField("destinationId", "This address has not been verified yet.");
  await throttleActor(actor, "test", TESTS);

  await enableDestinations(db(), { id: destinationId });
  await queueUrgent(db(), destinationId, "test");
  startSending(channel);
  const { id } = await db().delivery.findFirstOrThrow({
    where: { destinationId, kind: "test" },
    orderBy: { id: "desc" },
  });
  return (await loadDelivery(workspaceId, id))!;
}
