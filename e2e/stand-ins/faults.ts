export interface FaultOptions<Request> {
  /** How many requests suffer the fault: 1 unless given, `Infinity` until it is lifted. */
  times?: number;
  when?: (request: Request) => boolean;
}

/** Faults waiting for a request. Each request suffers at most one: the oldest that matches it. */
export function createFaults<Fault, Request>() {
  const waiting = new Set<{ fault: Fault } & Required<FaultOptions<Request>>>();
  return {
    /** Returns a function that lifts the fault. */
    add(fault: Fault, { times = 1, when = () => true }: FaultOptions<Request> = {}) {
      const entry = { fault, times, when };
      waiting.add(entry);
      return () => void waiting.delete(entry);
    },
    take(request: Request, applies: (fault: Fault) => boolean = () => true) {
      for (const entry of waiting) {
        if (entry.times < 1 || !applies(entry.fault) || !entry.when(request)) continue;
        entry.times -= 1;
        return entry.fault;
      }
    },
    clear: () => waiting.clear(),
  };
}
