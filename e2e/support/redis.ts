import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";
import { createClient } from "@redis/client";
import { beforeEach } from "vitest";
import { startUpstash } from "../stand-ins/upstash";
import { reservePort } from "./ports";
import { temporaryFolder } from "./product";

export const PASSWORD = "hunter2/@";

const isInstalled = !spawnSync("redis-server", ["--version"]).error;

/** Skips the tests of a suite, with the reason, on a machine that has no Redis. */
export const needRedis = () => beforeEach(({ skip }) => skip(!isInstalled, "redis-server is not installed"));

/** Passes connections on to a loopback port, or fails them, and knows how many are open. */
async function startRelay(port: number) {
  const open = new Set<Socket>();
  const relay = { mode: "pass" as "pass" | "hang" | "drop", accepted: 0, open };
  const server = createServer((near) => {
    relay.accepted++;
    const far = connect(port, "127.0.0.1");
    const end = () => [near, far].forEach((socket) => socket.destroy());
    for (const socket of [near, far]) socket.on("error", end).on("close", end);
    near.once("close", () => open.delete(near));
    near.on("data", (bytes) => {
      open.add(near);
      if (relay.mode === "pass") far.write(bytes);
      if (relay.mode === "drop") end();
    });
    far.pipe(near);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const hangUp = () => open.forEach((socket) => socket.destroy());
  return Object.assign(relay, {
    port: (server.address() as AddressInfo).port,
    hangUp,
    close: () => void server.close(hangUp()),
  });
}

/** A real redis-server, reached directly or through Upstash's protocol, with a relay for faults in between. */
export async function startCache(kind: "redis" | "upstash") {
  const port = await reservePort();
  const flags = ["--port", String(port), "--bind", "127.0.0.1", "--requirepass", PASSWORD, "--save", ""];
  const server = spawn("redis-server", flags, { cwd: temporaryFolder(), stdio: "ignore" });
  const redis = createClient({ socket: { host: "127.0.0.1", port }, password: PASSWORD, RESP: 2 });
  await redis.on("error", () => {}).connect();
  const upstash = await startUpstash(redis, PASSWORD);
  const relay = await startRelay(kind === "redis" ? port : Number(new URL(upstash.url).port));

  return {
    redis,
    upstash,
    relay,
    settings: ({ secret = PASSWORD, port = relay.port } = {}) =>
      kind === "redis"
        ? { REDIS_URL: `redis://:${encodeURIComponent(secret)}@127.0.0.1:${port}` }
        : { UPSTASH_REDIS_REST_URL: `http://127.0.0.1:${port}`, UPSTASH_REDIS_REST_TOKEN: secret },
    async close() {
      relay.close();
      redis.destroy();
      server.kill();
      await Promise.all([upstash.close(), once(server, "exit")]);
    },
  };
}
