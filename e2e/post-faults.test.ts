import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { inPackage } from "@/bin/paths.mjs";
import { configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { forgetSingletons } from "@/lib/platform/singleton";
import { startResend } from "./stand-ins/resend";
import { startSmtp } from "./stand-ins/smtp";
import { createDatabase } from "./support/database";
import { startProduct } from "./support/product";
import { addReaders, addTopic } from "./support/readers";

const PATIENTLY = { timeout: 60_000, interval: 5 };
const KILLS = 3;

test.each([
  // More than one window of the audience, so that kills also fall while it is being expanded.
  { transport: "Resend", readers: 6500, mostInDoubt: 0 },
  { transport: "SMTP", readers: 300, mostInDoubt: 6 },
])(
  "killed at random over $transport, a post reaches nobody twice and accounts for everyone",
  async ({ transport, readers, mostInDoubt }) => {
    const [database, smtp, resend] = await Promise.all([createDatabase(), startSmtp(), startResend()]);
    let running;
    configure({ BASE_URL: "", DATABASE_URL: database.url, LOG_LEVEL: "silent" });
    onTestFinished(async () => {
      await running?.kill();
      await Promise.all([smtp.close(), resend.close(), db().$disconnect()]);
      await database.drop();
      forgetSingletons("db", "pool");
    });
    Object.assign(resend, { requestsPerSecond: 10_000, latency: 30, keepBodies: false });
    const bySmtp = transport === "SMTP";
    const { mails: arrived } = bySmtp ? smtp : resend;
    const settings = {
      DATABASE_URL: database.url,
      AUTH_SECRET: "one secret for every process",
      API_KEY: "one-key",
      ...(bySmtp ? { SMTP_URL: smtp.url } : { RESEND_BASE_URL: resend.url, RESEND_API_KEY: "re_test" }),
    };
    const worker = () =>
      startProduct(settings, { command: [process.execPath, inPackage("dist/shipbell.js"), "worker"] });

    const topicId = (await addTopic()).id;
    await addReaders(topicId, readers);
    const now = new Date();
    const data = {
      topicId,
      title: "Hello",
      content: "Hi #{username}",
      format: "verbatim",
      status: "scheduled",
      scheduledAt: now,
      createdAt: now,
    };
    const postId = (await db().post.create({ data })).id;
    await db().job.create({ data: { kind: "post", key: `${postId}`, dueAt: now } });

    let interrupted = 0;
    const points = fc.sample(fc.tuple(fc.integer({ min: 1, max: readers / 5 }), fc.nat(30)), {
      seed: 7,
      numRuns: KILLS,
      unbiased: true,
    });
    for (const [mails, ms] of points) {
      running = await worker();
      const before = arrived.length;
      await vi.waitUntil(() => arrived.length >= Math.min(readers, before + mails), PATIENTLY);
      await sleep(ms);
      await running.kill();
      // The dead worker's leases run out at once.
      interrupted += (await db().batch.updateMany({ data: { dueAt: now } })).count;
      await db().job.updateMany({ where: { kind: "post" }, data: { dueAt: now } });
    }
    running = await worker();
    await vi.waitUntil(() => db().post.count({ where: { status: "sent" } }), { ...PATIENTLY, interval: 100 });

    const received = arrived.flatMap(({ recipients, to }) => recipients ?? to);
    const got = new Set(received);
    const ledger = await db()
      .$queryRaw`SELECT target, status FROM "Delivery" JOIN "Destination" d ON d.id = "destinationId"`;
    const unknown = ledger.filter(({ status }) => status === "unknown").length;
    expect([interrupted > 0, received.length, ledger.length]).toEqual([true, got.size, readers]);
    expect(
      ledger.filter(({ target, status }) => status !== "unknown" && !(status === "sent" && got.has(target))),
    ).toEqual([]);
    expect(unknown).toBeLessThanOrEqual(KILLS * mostInDoubt);
    const figures = await db().$queryRaw`
      SELECT recipients, SUM(count) FILTER (WHERE outcome = 'sent')::int AS sent, SUM(count)::int AS settled
      FROM "Post" post JOIN "PostCount" ON "postId" = post.id GROUP BY post.id`;
    expect(figures).toEqual([{ recipients: readers, sent: readers - unknown, settled: readers }]);
  },
);
