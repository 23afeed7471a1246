import { sleep } from "./clock";
import { log } from "./log";

/** Pieces of leased work that run side by side. One that throws is logged, as its lease will bring it back. */
export function createInFlight(whenInterrupted: string) {
  const running = new Set<Promise<unknown>>();
  return {
    size: () => running.size,
    add(work: Promise<unknown>) {
      const tracked = work
        .catch((err: unknown) => log().error({ err }, whenInterrupted))
        .finally(() => running.delete(tracked));
      running.add(tracked);
    },
    /** Until one ends, or for this long. */
    next: (patience?: number) =>
      Promise.race(patience === undefined ? running : [...running, sleep(patience)]),
    all: () => Promise.all(running),
  };
}
