import { LRUCache } from "lru-cache";
import { singleton } from "./singleton";

/** Holds only what can be worked out again, so a miss is never an error. */
export interface Cache {
  get(key: string): Promise<string | null>;
  set(key: string, value: string, ttl: number): Promise<void>;
}

function memoryCache(): Cache {
  const entries = new LRUCache<string, string>({
    max: 20_000,
    ttlResolution: 0,
    perf: { now: () => Date.now() },
  });
  return {
    get: async (key) => entries.get(key) ?? null,
    set: async (key, value, ttl) => void entries.set(key, value, { ttl }),
  };
}

export const cache = () => singleton("cache", memoryCache);
