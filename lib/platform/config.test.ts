import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { clientAddress } from "./client-address";
import { configure, readConfig, settings } from "./config";

test("with nothing set, or everything empty, it listens on loopback and mails to the local mailbox", () => {
  const empty = Object.fromEntries(Object.keys(settings.shape).map((name) => [name, ""]));
  for (const environment of [{}, empty]) {
    expect(readConfig(environment)).toMatchObject({
      HOST: "127.0.0.1",
      BASE_URL: "http://localhost:3000",
      mailTransport: "mailbox",
      OPEN_API: false,
    });
  }
});

test("a public BASE_URL opens the port and shuts the mailbox", () => {
  expect(readConfig({ BASE_URL: "https://bell.example.com/" })).toMatchObject({
    HOST: "0.0.0.0",
    BASE_URL: "https://bell.example.com",
    mailTransport: "none",
  });
});

test.each([
  ["90s", 90],
  ["2m", 120],
  ["10 minutes", 600],
  ["1h", 3600],
  ["45", 45],
])("SCAN_INTERVAL=%s", (SCAN_INTERVAL, seconds) => {
  expect(readConfig({ SCAN_INTERVAL }).SCAN_INTERVAL).toBe(seconds * 1000);
});

test.each([
  ["PORT", "http"],
  ["BASE_URL", "bell.example.com"],
  ["BASE_URL", "https://example.com/bell"],
  ["DATABASE_URL", "mysql://user:hunter2@host/db"],
  ["TRUSTED_PROXIES", "nginx"],
  ["SCAN_INTERVAL", "soon"],
  ["OPEN_API", "maybe"],
])("%s=%s is refused in one line that names it and not its value", (name, value) => {
  expect(() => readConfig({ [name]: value })).toThrow(new RegExp(`^${name} must (?!.*hunter2).*\\.$`));
});

test.each(["docs/configuration.md", ".env.example"])("%s has every setting", (file) => {
  const names = Object.keys(settings.shape).filter((name) => !/^(VERCEL|SHIPBELL_)/.test(name));
  const text = readFileSync(file, "utf8");
  expect(names.filter((name) => !new RegExp(`\\b${name}\\b`).test(text))).toEqual([]);
});

// The last hop is the socket's own address, which the server adds.
test.each([
  ["", "198.51.100.9, 203.0.113.5", "203.0.113.5"],
  ["10.0.0.0/8", "198.51.100.9, 203.0.113.5, 10.1.1.1, ::ffff:10.0.0.2", "203.0.113.5"],
  ["10.0.0.0/8", "198.51.100.9, 203.0.113.5", "203.0.113.5"],
  ["loopback", "203.0.113.5:4711, 127.0.0.1", "203.0.113.5"],
  ["loopback", "2001:db8:1:2:aaaa::1, ::1", "8193:3512:1:2/64"],
  ["loopback", "nonsense, 127.0.0.1", "unknown"],
])("trusting %j, the client in %j is %s", (TRUSTED_PROXIES, hops, client) => {
  configure({ TRUSTED_PROXIES, BASE_URL: "" });
  expect(clientAddress(hops)).toBe(client);
});
