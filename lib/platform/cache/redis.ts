import { createClient } from "@redis/client";
import type { Store } from "./store";

function connect(url: string) {
  // RESP 2 is what every server and proxy speaks.
  const client = createClient({
    url,
    RESP: 2,
    disableClientInfo: true,
    socket: { reconnectStrategy: false },
  });
  // The commands that an error affects reject with it too.
  client.on("error", () => {}).unref();
  return { client, ready: client.connect() };
}

export function redisStore(url: string): Store {
  let connection: ReturnType<typeof connect> | undefined;
  function connected() {
    // Servers close idle connections, which is no fault.
    if (!connection?.client.isOpen) connection = connect(url);
    return connection.ready;
  }
  return {
    get: async (key) => (await connected()).get(key),
    async set(key, value, ttl) {
      await (await connected()).set(key, value, { expiration: { type: "PX", value: ttl } });
    },
    disconnect: () => connection?.client.destroy(),
  };
}
