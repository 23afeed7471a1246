import { setTimeout as pause } from "node:timers/promises";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { advance } from "@/e2e/support/clock";
import { reservePort } from "@/e2e/support/ports";
import { needRedis, PASSWORD, startCache } from "@/e2e/support/redis";
import { cache, pingCache } from ".";
import { MINUTE, SECOND } from "../clock";
import { configure, settings } from "../config";
import { log } from "../log";
import { forgetSingletons } from "@/lib/platform/singleton";

let server, warn, info;

/** As a new process with these settings would. */
function restart(given = {}) {
  configure({
    ...Object.fromEntries(Object.keys(settings.shape).map((name) => [name, undefined])),
    AUTH_SECRET: "a secret for the tests alone",
    LOG_LEVEL: "silent",
    ...server?.settings(),
    ...given,
  });
  forgetSingletons("cache");
}

// Timeouts pass only when a test says so, so a busy machine cannot turn a hit into a miss.
function useCache(kind) {
  if (kind !== "memory") needRedis();
  beforeEach(async () => {
    server = kind === "memory" ? undefined : await startCache(kind);
    restart();
    [warn, info] = [vi.spyOn(log(), "warn").mockClear(), vi.spyOn(log(), "info").mockClear()];
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    return () => server?.close();
  });
  afterEach(() => void vi.useRealTimers());
}

async function until(condition) {
  while (!(await condition())) await pause(5);
}

async function lookUp() {
  const found = await cache().get("name");
  await cache().set("name", "value", MINUTE);
  return found;
}

describe.each(["memory", "redis", "upstash"])("the %s cache", (kind) => {
  useCache(kind);

  test("gives back the last text that was set, as text", async () => {
    expect(await cache().get("key")).toBeNull();
    for (const value of ["1.10", "", "null", "true", '{"a": 1}', '"quoted"', "OK", "YmFy", "é 🚀\r\n"]) {
      await cache().set("key", value, MINUTE);
      expect(await cache().get("key")).toBe(value);
    }
    expect(await cache().get("KEY")).toBeNull();
    expect(warn).not.toHaveBeenCalled();
  });

  test("forgets an entry when its time is up", async () => {
    await cache().set("long", "value", MINUTE);
    await cache().set("short", "value", 20);
    await until(async () => (await cache().get("short")) === null);
    expect(await cache().get("long")).toBe("value");
  });

  test("is named by a ping", async () => {
    expect(await pingCache()).toBe(kind);
  });
});

describe.each(["redis", "upstash"])("%s, being remote,", (kind) => {
  useCache(kind);

  test("is shared by an installation's processes, but not with another installation or GitHub host", async () => {
    await lookUp();
    for (const [other, found] of [
      [{ AUTH_SECRET: "another installation's secret" }, null],
      [{ GITHUB_API_URL: "http://127.0.0.1:1/api/v3" }, null],
      [{}, "value"],
    ]) {
      restart(other);
      expect(await cache().get("name")).toBe(found);
    }
  });

  test("holds short keys that expire, whatever the name", async () => {
    await cache().set(`a name\r\n${"x".repeat(100_000)}`, "value", MINUTE);
    const keys = await server.redis.keys("*");
    expect(keys).toEqual([expect.stringMatching(/^shipbell:\w{16}:[\w-]{43}$/)]);
    expect(await server.redis.pTTL(keys[0])).toSatisfy((ttl) => ttl > 0 && ttl <= MINUTE);
  });

  test("may close an idle connection", async () => {
    await lookUp();
    server.relay.hangUp();
    await pause(200);
    expect(await lookUp()).toBe("value");
    expect(warn).not.toHaveBeenCalled();
  });

  test.each([
    ["is down", async () => ({ port: await reservePort() }), /ECONNREFUSED/],
    ["refuses the password", () => ({ secret: "hunter3" }), /WRONGPASS/],
  ])("only misses when it %s, which is logged once and told by a ping", async (_, fault, cause) => {
    restart(server.settings(await fault()));
    for (let outage = 0; outage < 3; outage++, advance(MINUTE)) {
      expect(await Promise.all([lookUp(), lookUp()])).toEqual([null, null]);
    }
    expect(warn.mock.calls).toEqual([
      [{ cache: kind, cause: expect.stringMatching(cause) }, expect.any(String)],
    ]);
    expect(JSON.stringify(warn.mock.calls)).not.toContain("hunter");
    await expect(pingCache()).rejects.toThrow(cause);
  });

  test("is logged once when it is full, although it answers gets", async () => {
    await server.redis.configSet("maxmemory", "1");
    for (let outage = 0; outage < 3; outage++, advance(MINUTE)) expect(await lookUp()).toBeNull();
    expect([warn.mock.calls.length, info.mock.calls.length]).toEqual([1, 0]);
    await expect(pingCache()).rejects.toThrow(/OOM/);
  });

  test("is not retried, is skipped after a failure, and is used again when it returns", async () => {
    await lookUp();
    server.relay.mode = "drop";
    expect(await lookUp()).toBeNull();
    server.relay.mode = "pass";
    expect(await lookUp()).toBeNull();
    expect(server.relay.accepted).toBeLessThanOrEqual(2);

    advance(30 * SECOND);
    expect(await lookUp()).toBe("value");
    expect([warn.mock.calls.length, info.mock.calls.length]).toEqual([1, 1]);
  });

  test.each(["a new connection", "one in use"])(
    "holds nobody up and leaks nothing when %s hangs",
    async (when) => {
      if (when === "one in use") await cache().get("name");
      await pause(50);
      server.relay.mode = "hang";
      for (const requests of [1, 500]) {
        let answered = 0;
        for (let request = 0; request < requests; request++) void lookUp().then(() => answered++);
        await vi.advanceTimersByTimeAsync(100);
        expect(answered).toBe(requests);
      }

      await until(() => server.relay.open.size > 0);
      await pause(200);
      expect(server.relay.open.size).toBeLessThanOrEqual(64);
      await vi.advanceTimersByTimeAsync(2 * SECOND);
      await until(() => server.relay.open.size === 0);
      expect(warn.mock.calls).toEqual([[{ cache: kind, cause: "No reply within 2 s." }, expect.any(String)]]);

      // No set was kept to be sent now.
      server.relay.mode = "pass";
      advance(30 * SECOND);
      expect([await lookUp(), await lookUp()]).toEqual([null, "value"]);
    },
  );
});

describe("Upstash", () => {
  useCache("upstash");

  test("is sent no telemetry", async () => {
    await lookUp();
    expect(server.upstash.requests).toHaveLength(2);
    expect(JSON.stringify(server.upstash.requests)).not.toMatch(/telemetry/i);
  });

  test("with no token misses, and a ping says why", async () => {
    restart({ UPSTASH_REDIS_REST_TOKEN: undefined });
    expect(await lookUp()).toBeNull();
    await expect(pingCache()).rejects.toThrow("UPSTASH_REDIS_REST_TOKEN is not set.");
  });

  test("hides its token in an error that quotes it", async () => {
    vi.spyOn(server.redis, "sendCommand").mockRejectedValue(new Error(`ERR ${PASSWORD} has expired`));
    await expect(pingCache()).rejects.toThrow("ERR [secret] has expired");
  });
});
