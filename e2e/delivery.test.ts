import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { startGitHub } from "./stand-ins/github";
import { startResend } from "./stand-ins/resend";
import { createDatabase } from "./support/database";
import { startProduct } from "./support/product";
import { addSubscribers, audit, followThroughApi } from "./support/subscribers";

let github, resend, database, repo, products;

beforeEach(async () => {
  [github, resend, database] = await Promise.all([startGitHub(), startResend(), createDatabase()]);
  repo = github.addRepo("acme/widget");
  repo.release("v1.0.0");
  products = [];
});
afterEach(async () => {
  await Promise.all(products.map((product) => product.stop()));
  await Promise.all([github.close(), resend.close(), database.drop()]);
});

async function start(settings = {}) {
  const product = await startProduct({
    DATABASE_URL: database.url,
    AUTH_SECRET: "one secret for every process",
    GITHUB_API_URL: github.url,
    RESEND_BASE_URL: resend.url,
    RESEND_API_KEY: "re_test",
    SCHEDULER: "external",
    ...settings,
  });
  products.push(product);
  return product;
}

async function shipTo(product, count) {
  await followThroughApi(product, resend, "acme/widget");
  await addSubscribers(database.url, "acme/widget", count - 1);
  resend.mails.length = 0;
  repo.release("v1.1.0", { body: "The notes." });
}

test("killed halfway through 1,000 mails, the next process sends the rest and doubles none", async () => {
  const first = await start();
  await shipTo(first, 1000);
  // The process dies after Resend has taken a batch and before it hears so.
  resend.onMail = () => (resend.mails.length === 500 ? first.kill() : undefined);
  await expect(first.tick({ all: true })).rejects.toThrow();
  expect(resend.mails.length).toBeLessThan(1000);

  await start({ SCHEDULER: "internal" });
  const repeatedKey = () =>
    resend.requests.length > new Set(resend.requests.map(({ idempotencyKey }) => idempotencyKey)).size;
  await vi.waitFor(() => expect([repeatedKey(), resend.mails.length >= 1000]).toEqual([true, true]), 60_000);
  await Promise.all(products.map((product) => product.stop()));
  expect(audit(resend.mails, 1000)).toEqual({ lost: 0, doubled: 0 });
});

test("overlapping ticks in two processes send each mail once, within Resend's one rate", async () => {
  const [one, two] = [await start(), await start()];
  await shipTo(one, 2000);
  resend.latency = 50;
  const ticks = await Promise.all([one, two, one, two].map((product) => product.tick({ all: true })));
  expect(audit(resend.mails, 2000)).toEqual({ lost: 0, doubled: 0 });
  expect(ticks.filter(({ send }) => send.sent > 0).length).toBeGreaterThan(0);
  // A busy machine can bunch two requests; two unshared paces would have about half refused.
  expect(resend.requests.filter(({ status }) => status === 429).length).toBeLessThanOrEqual(2);
});

test("the internal timer tells a release with no tick from outside, and logs no token", async () => {
  const product = await start({
    SCHEDULER: "internal",
    SCAN_INTERVAL: "1s",
    GITHUB_TOKEN: "test-token",
    LOG_LEVEL: "debug",
  });
  await shipTo(product, 1);
  await vi.waitFor(
    () => expect(resend.mails).toMatchObject([{ subject: "New release: acme/widget v1.1.0" }]),
    60_000,
  );
  expect(product.output()).not.toMatch(/[0-9a-f]{64}|test-token|re_test/);
});

test.each([
  ["", 429],
  ["127.0.0.1,::1", 200],
])(
  "with TRUSTED_PROXIES %j, the 61st request under a new X-Forwarded-For is %i",
  async (TRUSTED_PROXIES, status) => {
    const product = await start({ OPEN_API: "true", TRUSTED_PROXIES });
    const subscribe = (n) =>
      fetch(`${product.url}/api/subscribe`, {
        method: "POST",
        headers: { "x-forwarded-for": `203.0.113.${n}` },
        body: new URLSearchParams({ email: `u${n}@example.com`, repo: "acme/widget" }),
      });
    for (let n = 0; n < 60; n++) expect((await subscribe(n)).status).toBe(200);
    expect((await subscribe(60)).status).toBe(status);
  },
);
