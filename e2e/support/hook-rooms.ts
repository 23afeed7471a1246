import { findChannel } from "@/lib/channels";
import { destinationRequest } from "@/lib/destinations/forms";
import { encryptJson } from "@/lib/platform/secrets";
import type { startHooks } from "../stand-ins/hooks";

/** A room on the stand-in, and the columns of its Destination, for more of them than a member may add. */
export function addHookRoom(hooks: Awaited<ReturnType<typeof startHooks>>, channel: string) {
  const form = findChannel(channel)!.form!;
  const { room, fields } = hooks.addRoom(channel);
  const { target, lane, secret } = form.read(destinationRequest.parse(fields));
  const signing = form.renew?.(secret);
  room.signingSecret = signing?.shown;
  return { room, row: { target, lane, secret: encryptJson(signing?.secret ?? secret) } };
}
