import { LRUCache } from "lru-cache";
import { fromNow, HOUR, SECOND, sleep } from "@/lib/platform/clock";
import { readRetryAfter } from "@/lib/platform/retry-after";
import { singleton } from "@/lib/platform/singleton";

/** For a reply to begin, and for a batch to begin its last check. */
export const PATIENCE = 15 * SECOND;

export const unavailable = (health: "gone" | "blocked" | "failing", reason: string) =>
  ({ kind: "unavailable", health, reason }) as const;

/** Spaces this process's requests to one upstream evenly. */
export async function keepPace(upstream: string, requestsPerSecond: number) {
  const nextAt = singleton("paces", () => new LRUCache<string, number>({ max: 1000 }));
  const wait = Math.max(0, (nextAt.get(upstream) ?? 0) - performance.now());
  nextAt.set(upstream, performance.now() + wait + SECOND / requestsPerSecond);
  if (wait >= 1) await sleep(wait);
}

/** No upstream holds its checks up for more than an hour. */
export function retryTime(header: string | null) {
  const wait = readRetryAfter(header);
  return wait === undefined ? undefined : fromNow(Math.min(HOUR, Math.max(wait, SECOND)));
}
