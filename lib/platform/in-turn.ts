// How a process shares its memory and its one thread among the files that strangers send.
import { setImmediate } from "node:timers/promises";
import pLimit, { type LimitFunction } from "p-limit";
import { SECOND, sleep } from "./clock";
import { singleton } from "./singleton";

/** How many callers' files a process holds at once. */
export const READ_AT_ONCE = 4;

/** Parsing gets `burst` without a rest, and after that one part in `oneIn` of the time. */
const PARSING = { burst: 5 * SECOND, oneIn: 4 };

/** Each caller has one turn at a time, so that nobody's slow uploads can take them all. */
export async function inTurn<Result>(caller: string, read: () => Promise<Result>) {
  const { all, callers } = singleton("file-reads", () => ({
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

/** Runs a parser, during which nothing else is answered. Accounts are free, so its allowance is the process's. */
export function paced<Result>(parse: () => Result) {
  const parsing = singleton("parsing", () => ({ next: pLimit(1), restedAt: 0 }));
  return parsing.next(async () => {
    const rest = parsing.restedAt - PARSING.burst * PARSING.oneIn - performance.now();
    await (rest > 0 ? sleep(rest) : setImmediate());
    const start = performance.now();
    try {
      return parse();
    } finally {
      parsing.restedAt = Math.max(parsing.restedAt, start) + (performance.now() - start) * PARSING.oneIn;
    }
  });
}
