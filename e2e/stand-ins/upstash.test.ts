import { Redis } from "@upstash/redis";
import { expect, onTestFinished, test } from "vitest";
import { needRedis, PASSWORD, startCache } from "../support/redis";

needRedis();

test("Upstash's stand-in answers as its REST documentation says, and its SDK agrees", async () => {
  const { upstash, close } = await startCache("upstash");
  onTestFinished(close);
  async function post(path, body, headers) {
    const response = await fetch(upstash.url + path, {
      method: "POST",
      body: JSON.stringify(body),
      headers: { authorization: `Bearer ${PASSWORD}`, ...headers },
    });
    return [response.status, await response.json()];
  }
  const base64 = { "upstash-encoding": "base64" };
  const failure = { error: expect.stringMatching(/^ERR /) };

  expect(await post("/", ["SET", "foo", "bar", "EX", 100], base64)).toEqual([200, { result: "OK" }]);
  expect(await post("/get/foo")).toEqual([200, { result: "bar" }]);
  expect(await post("/mget/foo/other", undefined, base64)).toEqual([200, { result: ["YmFy", null] }]);
  expect(await post("/", ["GET"])).toEqual([400, failure]);
  expect((await post("/get/foo", undefined, { authorization: "Bearer other" }))[0]).toBe(401);
  expect(
    await post("/pipeline", [
      ["INCR", "foo"],
      ["INCR", "count"],
    ]),
  ).toEqual([200, [failure, { result: 1 }]]);

  const sdk = new Redis({ url: upstash.url, token: PASSWORD, responseEncoding: "base64" });
  expect(await Promise.all([sdk.get("foo"), sdk.incr("count")])).toEqual(["bar", 2]);
});
