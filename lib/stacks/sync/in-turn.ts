import { throttleActor, type Actor } from "@/lib/accounts/actor";
import { inTurn } from "@/lib/platform/in-turn";
import { READS } from "../limits";

/** Spends one of the actor's reads, and waits for their turn. */
export async function asRead<Result>(actor: Actor, read: () => Promise<Result>) {
  await throttleActor(actor, "read-stack", READS);
  return inTurn(actor.kind === "user" ? `user ${actor.userId}` : actor.kind, read);
}
