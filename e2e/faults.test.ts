import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { startQStash } from "./stand-ins/qstash";
import { createInstallation } from "./support/installation";
import { seeded } from "./support/random";
import { audit } from "./support/subscribers";

const NONE = { lost: 0, doubled: 0 };
const PATIENTLY = { timeout: 100_000, interval: 500 };

// Kills, freezes and crashes of long-running processes are in fault-run.test.ts.
describe("nothing is lost or doubled", { timeout: 180_000 }, () => {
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
