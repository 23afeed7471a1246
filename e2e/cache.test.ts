import { expect, onTestFinished, test } from "vitest";
import { startGitHub } from "./stand-ins/github";
import { serveOutside } from "./support/commands";
import { needRedis, startCache } from "./support/redis";

needRedis();

test.each(["redis", "upstash"])("the built product uses %s, and answers while it hangs", async (kind) => {
  const [github, server] = await Promise.all([startGitHub(), startCache(kind)]);
  onTestFinished(() => Promise.all([github.close(), server.close()]));
  const product = await serveOutside({ ...server.settings(), GITHUB_API_URL: github.url });
  async function subscribe(repo) {
    const body = JSON.stringify({ email: "ada@example.com", repo });
    const headers = { "x-api-key": product.apiKey };
    return (await fetch(`${product.url}/api/subscribe`, { method: "POST", headers, body })).status;
  }

  expect(await subscribe("acme/nothing")).toBe(404);
  await expect.poll(() => server.redis.dbSize(), { timeout: 30_000 }).toBe(1);

  server.relay.mode = "hang";
  github.addRepo("acme/widget");
  expect(await subscribe("acme/widget")).toBe(200);
  await expect.poll(product.output, { timeout: 30_000 }).toContain("The cache failed");
  expect(product.output()).not.toContain("hunter2");
  expect(await product.stop()).toBe(0);
});
