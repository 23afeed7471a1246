import { expect, test, vi } from "vitest";
import { createInstallation } from "./support/installation";
import { audit } from "./support/subscribers";

const NONE = { lost: 0, doubled: 0 };

test("killed halfway through 1,000 mails, the next process sends the rest and doubles none", async () => {
  const { resend, start, shipTo, hasSent, endLeases } = await createInstallation();
  const first = await start();
  await shipTo(first, 1000);
  // The process dies after Resend has taken a batch and before it hears so.
  resend.onMail = () => (resend.mails.length === 500 ? first.kill() : undefined);
  await expect(first.tick({ all: true })).rejects.toThrow();
  expect(resend.mails.length).toBeLessThan(1000);

  await endLeases();
  await start({ SCHEDULER: "internal" });
  await vi.waitUntil(() => hasSent(1000), { timeout: 60_000, interval: 500 });
  expect(audit(resend.mails, 1000)).toEqual(NONE);
});

test("overlapping ticks in two processes send each mail once, within Resend's one rate", async () => {
  const { resend, start, shipTo } = await createInstallation();
  const [one, two] = [await start(), await start()];
  await shipTo(one, 3000);
  resend.latency = 50;
  await Promise.all([one, two, one, two].map((product) => product.tick({ all: true })));
  expect(audit(resend.mails, 3000)).toEqual(NONE);
  // A busy machine can bunch a few requests; two unshared paces would have about half refused.
  expect(resend.requests.filter(({ status }) => status === 429).length).toBeLessThanOrEqual(4);
});

test("told to stop in the middle of a send, it settles what is in flight first", async () => {
  const { resend, start, shipTo, hasSent } = await createInstallation();
  const product = await start();
  await shipTo(product, 3000);
  resend.latency = 300;
  const ticking = product.tick({ all: true });
  await vi.waitUntil(() => resend.mails.length >= 300, 30_000);
  expect(await product.stop()).toBe(0);
  expect((await ticking).send.sent).toBe(resend.mails.length);
  expect([resend.mails.length < 3000, await hasSent(resend.mails.length)]).toEqual([true, true]);
});

test("the internal timer tells a release with no tick from outside, and logs no token", async () => {
  const { resend, start, shipTo } = await createInstallation();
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
  // The banner's link is meant for the operator. Its token is nowhere else, and nor is any other.
  expect(product.output().replace(/^ {2}Sign in +\S+$/m, "")).not.toMatch(/[0-9a-f]{64}|test-token|re_test/);
});

test.each([
  ["", 429],
  ["127.0.0.1,::1", 200],
])(
  "with TRUSTED_PROXIES %j, the 61st request under a new X-Forwarded-For is %i",
  async (TRUSTED_PROXIES, status) => {
    const product = await (await createInstallation()).start({ OPEN_API: "true", TRUSTED_PROXIES });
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

test("/metrics has Tag Whisperer's names and ours, labelled by route pattern", async () => {
  const { github, resend, start, shipTo } = await createInstallation();
  const product = await start();
  await shipTo(product, 150);
  await product.tick({ all: true });
  resend.dailyQuota = 0;
  github.repo("acme/widget").release("v1.2.0");
  await product.tick({ all: true });
  for (const path of [`/unsubscribe/${"a".repeat(64)}`, `/no/such/${"b".repeat(64)}`])
    await (await fetch(product.url + path)).text();

  const text = await (await fetch(`${product.url}/metrics`)).text();
  expect(text).not.toMatch(/[0-9a-f]{64}|example\.com|acme/);
  expect(text.split("\n")).toEqual(
    expect.arrayContaining([
      'http_requests_total{method="GET",route="/api/confirm/:token",status="200"} 1',
      'http_requests_total{method="GET",route="/unsubscribe/:token",status="404"} 1',
      'http_request_duration_seconds_bucket{le="5",method="GET",route="/api/confirm/:token"} 1',
      "active_subscriptions_total 1",
      'scanner_runs_total{status="completed"} 2',
      'shipbell_backlog{work="send"} 150',
      'shipbell_deliveries_total{channel="email",outcome="sent"} 151',
      'shipbell_publication_to_delivery_seconds_count{channel="email"} 150',
      'shipbell_provider_paused{provider="resend"} 1',
      expect.stringMatching(/^shipbell_quota_remaining\{provider="github:anonymous"\} 5\d$/),
      expect.stringMatching(/^shipbell_oldest_due_seconds\{work="send"\} [\d.]*[1-9]/),
      expect.stringMatching(/^nodejs_heap_size_used_bytes \d/),
    ]),
  );
});
