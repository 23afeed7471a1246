import { throttleActor, type Actor } from "@/lib/accounts/actor";
import { queueUrgent } from "@/lib/delivery/queue-urgent";
import { ownDestination } from "@/lib/destinations/own-destination";
import { invalidField } from "@/lib/errors";
import { HOUR } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { startSending } from "@/lib/scheduling/start-work";
import { requirePost, type PostIds } from "./find-post";

const TESTS = { count: 20, per: HOUR };

/** Mails a post to the address that its sender signs in with, and to no other. */
export async function testPost(actor: Actor, ids: PostIds) {
  await requirePost(actor, ids);
  const to = actor.kind === "user" && actor.email;
  if (!to) throw invalidField("to", "A test goes to your own address. Sign in with one to get it.");
  if (await db().address.count({ where: { email: to, suppressedAt: { not: null } } }))
    throw invalidField("to", "Mail to your address is suppressed, after a bounce or a complaint.");
  await throttleActor(actor, "test-post", TESTS);
  await db().$transaction(async (tx) =>
    queueUrgent(tx, await ownDestination(tx, to), "postTest", ids.postId),
  );
  startSending();
  return { to };
}
