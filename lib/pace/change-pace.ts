import { requireMember } from "@/lib/accounts/access";
import { throttleActor, type Actor } from "@/lib/accounts/actor";
import { paceSchema } from "@/lib/calendar/pace-schema";
import { findDestination } from "@/lib/destinations/find-destination";
import { loadDestinations } from "@/lib/destinations/list-destinations";
import { invalidField } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { HOUR } from "@/lib/platform/clock";
import { startEveryChannel } from "@/lib/scheduling/start-work";
import { setPace } from "./set-pace";

/** Each one locks every project that the destination follows. */
const CHANGES = { count: 60, per: HOUR };

export const paceRequest = paceSchema.meta({
  example: { every: "day", at: "09:00", timeZone: "Europe/Berlin" },
});

export async function changePace(actor: Actor, workspaceId: number, destinationId: number, input: unknown) {
  await requireMember(actor, workspaceId);
  const { channel } = await findDestination(workspaceId, destinationId);
  const pace = validate(paceRequest, input);
  if (channel === "inbox") throw invalidField("destinationId", "Nothing is sent to the inbox.");
  await throttleActor(actor, "pace", CHANGES);
  await setPace(destinationId, pace);
  startEveryChannel();
  return (await loadDestinations(workspaceId, destinationId))[0]!;
}
