import { Redis } from "@upstash/redis";
import type { Store } from "./store";

export function upstashStore(url: string, token: string): Store {
  let requests = new AbortController();
  const redis = new Redis({
    url,
    token,
    // It would turn "1.10" into a number.
    automaticDeserialization: false,
    enableAutoPipelining: false,
    enableTelemetry: false,
    retry: false,
    // Given a function, the SDK throws when it is aborted. Given a signal, it makes up a result.
    signal: () => requests.signal,
  });
  return {
    get: (key) => redis.get<string>(key),
    set: async (key, value, ttl) => void (await redis.set(key, value, { px: ttl })),
    disconnect() {
      requests.abort();
      requests = new AbortController();
    },
  };
}
