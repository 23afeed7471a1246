import { SECOND } from "../clock";
import { singleton } from "../singleton";
import { failSafe } from "./fail-safe";
import { memoryCache } from "./memory";
import { configuredRemote } from "./remote";

/** Upstash, else Redis, else this process's memory. It never throws. */
export const cache = () =>
  singleton("cache", () => {
    const remote = configuredRemote();
    return remote ? failSafe(remote) : memoryCache();
  });

/** Writes and reads on a connection of its own. Resolves to the kind of cache, or throws why it does not work. */
export async function pingCache(): Promise<"upstash" | "redis" | "memory"> {
  const remote = configuredRemote();
  await remote?.run(async (store) => {
    await store.set("shipbell:ping", "pong", 10 * SECOND);
    const reply = await store.get("shipbell:ping");
    if (reply !== "pong") throw new Error("It did not keep what was written.");
    store.disconnect();
  });
  return remote?.kind ?? "memory";
}
