import { LRUCache } from "lru-cache";
import type { Cache } from "./store";

export function memoryCache(): Cache {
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
