import { once } from "node:events";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { afterAll, expect, test } from "vitest";
import { MEGABYTE, request } from "./http";

const server = createServer(({ url }, response) => {
  if (url === "/bomb")
    response.setHeader("content-encoding", "gzip").end(gzipSync(Buffer.alloc(5 * MEGABYTE)));
  else if (url === "/slow-body") response.write("begun");
  else if (url === "/dropped") response.destroy();
  else if (url === "/teapot") response.writeHead(418).end("Grüße");
}).listen(0, "127.0.0.1");
await once(server, "listening");
afterAll(() => server.close().closeAllConnections());

const get = (path, timeout = 10_000) =>
  request(`http://127.0.0.1:${server.address().port}${path}`, { timeout, maxBytes: MEGABYTE });

test("any status is a reply", async () => {
  expect(await get("/teapot")).toMatchObject({ status: 418, text: "Grüße" });
});

test.each([
  ["/silent", 200, "timeout"],
  ["/slow-body", 200, "timeout"],
  ["/bomb", undefined, "too_large"],
  ["/dropped", undefined, "unreachable"],
])("%s fails", async (path, timeout, kind) => {
  await expect(get(path, timeout)).rejects.toMatchObject({ kind });
});
