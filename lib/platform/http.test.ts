import { once } from "node:events";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { afterAll, expect, test } from "vitest";
import { DAY, MINUTE } from "./clock";
import { configure } from "./config";
import { MEGABYTE, request } from "./http";
import { isPublicAddress } from "./private-hosts";
import { readRetryAfter } from "./retry-after";

const server = createServer(({ url }, response) => {
  if (url === "/bomb")
    response.setHeader("content-encoding", "gzip").end(gzipSync(Buffer.alloc(5 * MEGABYTE)));
  else if (url === "/slow-body") response.write("begun");
  else if (url === "/dropped") response.destroy();
  else if (url === "/away")
    response.writeHead(302, { location: `http://localhost:${server.address().port}/teapot` }).end();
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

test.each([
  ["", "127.0.0.1", "/teapot", false],
  ["", "localhost", "/teapot", false],
  ["", "2130706433", "/teapot", false],
  ["127.0.0.1", "127.0.0.1", "/teapot", true],
  ["127.0.0.1:1", "127.0.0.1", "/teapot", false],
  ["127.0.0.1", "127.0.0.1", "/away", false],
  ["127.0.0.1, LOCALHOST", "127.0.0.1", "/away", true],
])("with %j allowed, a user's address %s%s is reached: %s", async (allowed, host, path, reached) => {
  configure({ BASE_URL: undefined, ALLOWED_PRIVATE_HOSTS: allowed });
  const options = { timeout: 10_000, maxBytes: MEGABYTE, untrusted: true };
  const outcome = await request(`http://${host}:${server.address().port}${path}`, options).catch(
    (error) => error,
  );
  expect(outcome).toMatchObject(
    reached
      ? { status: 418 }
      : { kind: "private", message: expect.stringContaining("ALLOWED_PRIVATE_HOSTS") },
  );
});

test("only addresses on the public internet are public", () => {
  const open = ["8.8.8.8", "172.32.0.1", "2606:4700::1111", "::ffff:8.8.8.8"];
  const closed = `0.0.0.0 10.1.2.3 100.64.0.1 127.8.8.8 169.254.1.1 172.16.0.1 192.168.1.1 198.18.0.1 224.0.0.1
    255.255.255.255 :: ::1 ::a00:1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1:: fc00::1 fe80::1 fec0::1 ff02::1`;
  expect([...open, ...closed.split(/\s+/)].filter(isPublicAddress)).toEqual(open);
});

test.each([
  ["120", 2 * MINUTE],
  ["0.25", 250],
  ["Sun, 06 Nov 1994 08:49:37 GMT", 0],
  ["Fri, 31 Dec 2999 23:59:59 GMT", DAY],
  ["9".repeat(30), DAY],
  ["soon", undefined],
  [null, undefined],
])("Retry-After: %s is a wait of %s ms", (header, wait) => {
  expect(readRetryAfter(header)).toBe(wait);
});
