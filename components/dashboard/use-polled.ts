import { useRouter } from "next/navigation";
import { useEffect, useState } from "react";
import { afterPause } from "./after-pause";
import { callApi } from "./call-api";

export interface Polling<View> {
  /** The wait before asking again, or null once it has ended. */
  waitOf(view: View): number | null;
  /** The page behind it is refreshed whenever this changes. */
  stageOf(view: View): unknown;
}

/** Keeps work that is under way current. */
export function usePolled<View>(path: string, given: View, polling: Polling<View>) {
  const router = useRouter();
  const [current, setCurrent] = useState(given);
  useEffect(() => {
    const wait = polling.waitOf(current);
    if (wait === null) return;
    return afterPause(wait, async (signal) => {
      const answer = await callApi<View>("GET", path, undefined, signal);
      if (signal.aborted) return;
      if (!answer.ok && [401, 404].includes(answer.status)) return router.refresh();
      // A copy, so that a request that failed is followed by another.
      const next = answer.ok ? answer.data : { ...current };
      setCurrent(next);
      if (polling.stageOf(next) !== polling.stageOf(current)) router.refresh();
    });
  }, [path, polling, router, current]);
  return [current, setCurrent] as const;
}
