// Destinations that are added by an address. Call `useWorld({ ...hooks.settings })`, then `useHooks()`.
import { afterAll, beforeEach } from "vitest";
import { channels } from "@/lib/channels";
import { nextSendAt, sendDue } from "@/lib/delivery/send-due";
import { addDestination } from "@/lib/destinations/add-destination";
import { fromNow, msUntil, SECOND } from "@/lib/platform/clock";
import { sql } from "@/lib/platform/db";
import { makeDue } from "@/lib/scanning/make-due";
import { scanDue } from "@/lib/scanning/scan-due";
import { startHooks } from "../stand-ins/hooks";
import { subscribeDestination } from "./destinations";
import { advance, github } from "./world";

export const hooks = await startHooks();

export function useHooks() {
  beforeEach(() => hooks.reset());
  afterAll(() => hooks.close());
}

/** A room on a stand-in, added as its member would. */
export async function addHook({ actor, workspaceId }, channel: string, standIn = hooks) {
  const { room, fields } = standIn.addRoom(channel);
  const added = await addDestination(actor, workspaceId, fields);
  room.signingSecret = added.signingSecret;
  return { id: added.id, added, room, fields, messages: room.messages };
}

/** Follows a repository there, and returns how to publish a release and have it found. */
export async function following({ id }) {
  const repo = github.addRepo("acme/widget");
  repo.release("v1.0.0");
  await subscribeDestination(id, repo.fullName);
  return async (tag, given = {}) => {
    advance(SECOND);
    repo.release(tag, given);
    await makeDue(sql`true`);
    await scanDue(fromNow(20 * SECOND));
  };
}

/** As the world's `send`, but where that waits a few seconds for what is nearly due, this moves the clock. */
export async function sendWithoutWaiting() {
  for (let at; (at = await nextSendAt()) && msUntil(at) <= 3 * SECOND;) {
    advance(Math.max(0, msUntil(at)));
    await Promise.all(channels.map(({ id }) => sendDue(fromNow(5), id)));
  }
}
