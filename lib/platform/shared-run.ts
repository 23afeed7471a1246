import { latestOf, now } from "./clock";
import { finishBeforeShutdown, isStopping } from "./shutdown";
import { singleton } from "./singleton";

export interface Run {
  deadline: Date;
  hasTime(): boolean;
}

interface Runs<T> {
  last: Promise<unknown>;
  next?: { deadline: Date; result: Promise<T> };
}

/** Only those under way, as there is a name for every host that anyone follows. */
const underWay = () => singleton("runs", () => new Map<string, Runs<unknown>>());

export const isUnderWay = (name: string) => underWay().has(name);

/**
 * Runs `work` once at a time in this process. A run that is under way may already have looked for what is
 * due, so each caller gets the next one, which all who are waiting share.
 */
export function shareRun<T>(name: string, deadline: Date, work: (run: Run) => Promise<T>) {
  const runs = (underWay().get(name) ?? { last: Promise.resolve() }) as Runs<T>;
  underWay().set(name, runs);
  if (!runs.next) {
    const result = runs.last.then(() => {
      const { deadline } = runs.next!;
      runs.next = undefined;
      return work({ deadline, hasTime: () => now() < deadline && !isStopping() });
    });
    runs.next = { deadline, result };
    runs.last = finishBeforeShutdown(result)
      .catch(() => {})
      .then(() => runs.next ?? underWay().delete(name));
  }
  runs.next.deadline = latestOf(runs.next.deadline, deadline);
  return runs.next.result;
}
