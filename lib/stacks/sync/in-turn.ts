import pLimit, { type LimitFunction } from "p-limit";
import { throttleActor, type Actor } from "@/lib/accounts/actor";
import { singleton } from "@/lib/platform/singleton";
import { READS } from "../limits";

/** How many callers' files a process holds at once. */
export const READ_AT_ONCE = 4;

/** Each caller has one turn at a time, so that nobody's slow uploads can take them all. */
export async function inTurn<Result>(caller: string, read: () => Promise<Result>) {
  const { all, callers } = singleton("stack-reads", () => ({
    all: pLimit(READ_AT_ONCE),
    callers: new Map<string, { own: LimitFunction; reads: number }>(),
  }));
  const queue = callers.get(caller) ?? { own: pLimit(1), reads: 0 };
  callers.set(caller, queue);
  queue.reads++;
  try {
    return await queue.own(() => all(read));
  } finally {
    if (--queue.reads === 0) callers.delete(caller);
  }
}

/** Spends one of the actor's reads, and waits for their turn. */
export async function asRead<Result>(actor: Actor, read: () => Promise<Result>) {
  await throttleActor(actor, "read-stack", READS);
  return inTurn(actor.kind === "user" ? `user ${actor.userId}` : actor.kind, read);
}
