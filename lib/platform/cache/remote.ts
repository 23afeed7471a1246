import { unescape } from "node:querystring";
import pTimeout from "p-timeout";
import { messageOf } from "@/lib/errors";
import { SECOND } from "../clock";
import { config } from "../config";
import type { Store } from "./store";

// Long enough for a first connection over TLS.
const ANSWER_WITHIN = 2 * SECOND;

/** Network errors keep their cause a level down, and a server's may quote what it was sent. */
function describe(error: unknown, secret: string) {
  const cause = (error as Error).cause ?? error;
  const text = messageOf(cause instanceof AggregateError ? cause.errors[0] : cause);
  return secret ? text.replaceAll(secret, "[secret]") : text;
}

function remote<Kind>(kind: Kind, secret: string, loading: Promise<Store>) {
  // Told by the first command.
  loading.catch(() => {});
  return {
    kind,
    /** Gives up on a command that takes too long. The error names the cause and holds no credential. */
    async run<T>(command: (store: Store) => Promise<T>) {
      const store = await loading;
      const message = `No reply within ${ANSWER_WITHIN / SECOND} s.`;
      return pTimeout(command(store), { milliseconds: ANSWER_WITHIN, message }).catch((error) => {
        store.disconnect();
        throw new Error(describe(error, secret));
      });
    },
  };
}

async function loadUpstash(url: string, token: string) {
  if (!token) throw new Error("UPSTASH_REDIS_REST_TOKEN is not set.");
  return (await import("./upstash")).upstashStore(url, token);
}

const loadRedis = async (url: string) => (await import("./redis")).redisStore(url);

/** The cache that the settings name, if any. Only its own client is loaded. */
export function configuredRemote() {
  const { UPSTASH_REDIS_REST_URL: restUrl, UPSTASH_REDIS_REST_TOKEN: token = "", REDIS_URL } = config();
  if (restUrl) return remote("upstash" as const, token, loadUpstash(restUrl, token));
  if (REDIS_URL) return remote("redis" as const, unescape(new URL(REDIS_URL).password), loadRedis(REDIS_URL));
}

export type Remote = NonNullable<ReturnType<typeof configuredRemote>>;
