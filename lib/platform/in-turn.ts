// How a process shares its memory, its connections and its one thread among strangers.
import { setImmediate } from "node:timers/promises";
import pLimit, { type LimitFunction } from "p-limit";
import { SECOND, sleep } from "./clock";
import { singleton } from "./singleton";

/** How many callers' files a process holds at once. */
export const READ_AT_ONCE = 4;

/** Parsing gets `burst` without a rest, and after that one part in `oneIn` of the time. */
const PARSING = { burst: 5 * SECOND, oneIn: 4 };

/** Of the work that is given one name, `most` runs at once and the rest waits. */
export async function atMost<Result>(most: number, name: string, work: () => Promise<Result>) {
  const queues = singleton("turns", () => new Map<string, { limit: LimitFunction; size: number }>());
  const queue = queues.get(name) ?? { limit: pLimit(most), size: 0 };
  queues.set(name, queue);
  queue.size++;
  try {
    return await queue.limit(work);
  } finally {
    if (--queue.size === 0) queues.delete(name);
  }
}

/** Each caller has one turn at a time, so that nobody's slow uploads can take them all. */
export const inTurn = <Result>(caller: string, read: () => Promise<Result>) =>
  atMost(1, `files of ${caller}`, () => atMost(READ_AT_ONCE, "files", read));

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
