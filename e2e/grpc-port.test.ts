import { once } from "node:events";
import { createServer } from "node:net";
import { describe, expect, onTestFinished, test } from "vitest";
import { serveOutside } from "./support/commands";
import { reservePort } from "./support/ports";
import { spawnProduct } from "./support/product";

/** Whether this process could listen there. If so it does, until the test ends. */
async function take(port) {
  const holder = createServer().listen(port, "127.0.0.1");
  onTestFinished(() => void holder.close());
  return once(holder, "listening").then(
    () => true,
    () => false,
  );
}

describe("GRPC_PORT", () => {
  test.each([
    [
      "taken",
      async (port) => (await take(port), {}),
      /^Port \d+ is already in use\..* set GRPC_PORT to another\.\n$/,
    ],
    [
      "the site's",
      (port) => ({ PORT: String(port) }),
      /^Port \d+ is the site's\. Set GRPC_PORT to another\.\n$/,
    ],
  ])("stops the start when it is set and %s", async (_, prepare, line) => {
    const port = await reservePort();
    const { child, exited, output } = await spawnProduct({
      GRPC_PORT: String(port),
      ...(await prepare(port)),
    });
    onTestFinished(() => void child.kill());
    expect(await exited).toBe(1);
    expect(output()).toMatch(line);
  });

  test("leaves the site up when its default is taken", async () => {
    await take(50051);
    const product = await serveOutside({ GRPC_PORT: undefined });
    expect(product.output()).toMatch(/gRPC +is off\. Port 50051 is already in use/);
    expect((await fetch(`${product.url}/health`)).status).toBe(200);
  });

  test("of 0 turns gRPC off", async () => {
    expect((await serveOutside({ GRPC_PORT: "0" })).output()).not.toContain("gRPC");
  });

  test("is not listened on under Vercel", async () => {
    expect(
      await take((await serveOutside({ VERCEL: "1", AUTH_SECRET: "a secret of the deployment" })).grpcPort),
    ).toBe(true);
  });
});
