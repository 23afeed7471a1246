import pTimeout from "p-timeout";
import { messageOf } from "@/lib/errors";
import { SECOND } from "../clock";
import { config } from "../config";
import { log } from "../log";
import { deriveToken, hashToken } from "../secrets";
import type { Remote } from "./remote";
import type { Cache, Store } from "./store";

/** How long a caller waits, in ms. A request does a get and a set, which together stay under 100 on a busy machine too. */
const PATIENCE = { get: 60, set: 15 };
const SKIP_FOR = 30 * SECOND;
const MAX_UNDER_WAY = 64;

type Operation = keyof typeof PATIENCE;

/** Installations may share one Redis, and a name means another repository on another GitHub host. */
function storedKey(key: string) {
  const scope = deriveToken(`cache:${config().GITHUB_API_URL}`).slice(0, 16);
  return `shipbell:${scope}:${hashToken(key).toString("base64url")}`;
}

/** A remote cache that can only miss. A command that outlasts its caller's patience goes on without it. */
export function failSafe({ kind, run }: Remote): Cache {
  let underWay = 0;
  let skipUntil = 0;
  // Which one, because a full or read-only server still answers gets.
  let failing: Operation | undefined;

  async function attempt<T>(operation: Operation, command: (store: Store) => Promise<T>) {
    underWay++;
    try {
      const result = await run(command);
      if (failing === operation && Date.now() >= skipUntil) {
        failing = undefined;
        log().info({ cache: kind }, "The cache works again");
      }
      return result;
    } catch (error) {
      if (!failing) log().warn({ cache: kind, cause: messageOf(error) }, "The cache failed, and is skipped");
      failing ??= operation;
      skipUntil = Date.now() + SKIP_FOR;
      return null;
    } finally {
      underWay--;
    }
  }

  async function ask<T>(operation: Operation, command: (store: Store) => Promise<T>) {
    if (Date.now() < skipUntil || underWay >= MAX_UNDER_WAY) return null;
    return pTimeout(attempt(operation, command), { milliseconds: PATIENCE[operation], fallback: () => null });
  }

  return {
    get: (key) => ask("get", (store) => store.get(storedKey(key))),
    set: async (key, value, ttl) => void (await ask("set", (store) => store.set(storedKey(key), value, ttl))),
  };
}
