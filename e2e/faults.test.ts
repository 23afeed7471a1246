import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { startEmbedded } from "@/bin/database/embedded";
import { inPackage } from "@/bin/paths.mjs";
import { startQStash } from "./stand-ins/qstash";
import { createInstallation } from "./support/installation";
import { reservePort } from "./support/ports";
import { temporaryFolder } from "./support/product";
import { audit } from "./support/subscribers";

const NONE = { lost: 0, doubled: 0 };
const PATIENTLY = { timeout: 100_000, interval: 500 };

function seeded(seed) {
  return (below) => (seed = (seed * 48_271) % 2_147_483_647) % below;
}

// Most of each test is waiting for a dead process's leases to run out.
describe("nothing is lost or doubled", { timeout: 180_000 }, () => {
  test("when four workers are killed at random", async () => {
    const { resend, start, shipTo, hasSent } = await createInstallation();
    const site = await start();
    await shipTo(site, 8000);
    await site.stop();
    resend.latency = 400;

    const random = seeded(4);
    const worker = () => start({}, { command: [process.execPath, inPackage("dist/shipbell.js"), "worker"] });
    const workers = await Promise.all([1, 2, 3, 4].map(worker));
    for (const index of [0, 1, 2, 3, random(4), random(4)]) {
      const next = resend.mails.length + 100 + random(400);
      await vi.waitUntil(() => resend.mails.length >= Math.min(next, 8000), { ...PATIENTLY, interval: 20 });
      await workers[index].kill();
      workers[index] = await worker();
    }
    await vi.waitUntil(() => hasSent(8000), PATIENTLY);
    expect(audit(resend.mails, 8000)).toEqual(NONE);
    const keys = resend.requests
      .filter(({ status }) => status !== 429)
      .map(({ idempotencyKey }) => idempotencyKey);
    expect(keys.length).toBeGreaterThan(new Set(keys).size);
  });

  test("when PostgreSQL crashes and restarts in the middle of a send", async () => {
    const [folder, port] = [temporaryFolder(), await reservePort()];
    let postgres = await startEmbedded(folder, { port });
    const { resend, start, shipTo, hasSent } = await createInstallation({
      url: postgres.url,
      drop: () => postgres.stop(),
    });
    const product = await start({ SCHEDULER: "internal", SCAN_INTERVAL: "1s", GITHUB_TOKEN: "test-token" });
    resend.latency = 200;
    await shipTo(product, 3000);
    const statuses = () =>
      Promise.all(
        ["health", "ready", "metrics"].map(async (path) => (await fetch(`${product.url}/${path}`)).status),
      );

    await vi.waitUntil(() => resend.mails.length >= 1000, { ...PATIENTLY, interval: 20 });
    postgres.server.kill("SIGQUIT");
    await postgres.stop();
    await sleep(1000);
    expect([await statuses(), resend.mails.length < 3000]).toEqual([[200, 503, 200], true]);
    postgres = await startEmbedded(folder, { port });

    await vi.waitUntil(() => hasSent(3000), PATIENTLY);
    expect(audit(resend.mails, 3000)).toEqual(NONE);
    expect(await statuses()).toEqual([200, 200, 200]);
  });

  test("when QStash delivers twice, late and out of order, each call to a fresh process that is cut off", async () => {
    const { resend, start, shipTo, hasSent } = await createInstallation();
    const qstash = await startQStash();
    const settings = {
      ...qstash.settings,
      SCHEDULER: "qstash",
      SCAN_INTERVAL: "24h",
      TICK_BUDGET: "2s",
      BASE_URL: "https://bell.example.com",
    };
    const site = await start(settings);
    await shipTo(site, 4000);
    await vi.waitUntil(() => qstash.schedules.size > 0, PATIENTLY);
    await site.stop();
    resend.latency = 250;

    const random = seeded(7);
    let cutOff = 0;
    /** As QStash does, tries again whatever was not answered. */
    async function invoke(call, timeLimit) {
      const instance = await start(settings);
      const answered = await Promise.race([
        qstash.deliver(call, instance.url).then(
          ({ ok }) => ok,
          () => false,
        ),
        sleep(timeLimit),
      ]);
      await instance.kill();
      if (!answered) cutOff++;
      return answered ? [] : [call];
    }

    const queue = [];
    for (let calls = 0; !(await hasSent(4000)); await sleep(200)) {
      queue.push(...qstash.takeDue().flatMap((message) => (random(3) ? [message] : [message, message])));
      // A check that was cut off waits for the schedule. Once mail flows, only what the calls ask for drives it.
      if (!queue.length && !qstash.messages.length && !resend.mails.length)
        queue.push(...qstash.schedules.values());
      const pair = [0, 1].flatMap(() => queue.splice(random(queue.length || 1), 1));
      const timeLimit = () => (++calls < 5 || random(4) === 0 ? 500 + random(700) : 20_000);
      queue.push(...(await Promise.all(pair.map((call) => invoke(call, timeLimit())))).flat());
    }
    await qstash.close();
    expect(audit(resend.mails, 4000)).toEqual(NONE);
    expect([cutOff > 0, qstash.messages.length > 0, qstash.schedules.size]).toEqual([true, true, 1]);
  });

  test("when Resend's daily quota is spent and then restored", async () => {
    const { resend, start, shipTo, hasSent } = await createInstallation();
    const product = await start({ SCHEDULER: "internal", SCAN_INTERVAL: "1s", GITHUB_TOKEN: "test-token" });
    resend.dailyQuota = 450;
    await shipTo(product, 1000);
    await vi.waitUntil(
      () => /Paused a provider/.test(product.output()) && /quota/.test(product.output()),
      PATIENTLY,
    );
    expect(resend.mails.length).toBeLessThan(450);
    resend.dailyQuota = Infinity;
    await vi.waitUntil(() => hasSent(1000), PATIENTLY);
    expect(audit(resend.mails, 1000)).toEqual(NONE);
  });
});
