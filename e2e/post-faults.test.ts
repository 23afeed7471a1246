import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { inPackage } from "@/bin/paths.mjs";
import { viewFigures } from "@/lib/newsletters/posts/view-figures";
import { configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { startSmtp } from "./stand-ins/smtp";
import { createDatabase } from "./support/database";
import { createInstallation } from "./support/installation";
import { addReaders, addTopic } from "./support/readers";

const PATIENTLY = { timeout: 60_000, interval: 5 };
const KILLS = 3;

test.each([
  // More than one window of the audience, so that kills also fall while it is being expanded.
  { transport: "Resend", readers: 6500, mostInDoubt: 0 },
  { transport: "SMTP", readers: 300, mostInDoubt: 60 },
])(
  "killed at random over $transport, a post reaches nobody twice and accounts for everyone",
  async ({ transport, readers, mostInDoubt }) => {
    const [database, smtp] = await Promise.all([createDatabase(), startSmtp()]);
    const { resend, start } = await createInstallation(database);
    configure({ BASE_URL: "", DATABASE_URL: database.url, LOG_LEVEL: "silent" });
    onTestFinished(async () => {
      await Promise.all([smtp.close(), db().$disconnect()]);
      for (const state of ["db", "pool"]) Reflect.deleteProperty(globalThis, Symbol.for(`shipbell.${state}`));
    });
    Object.assign(resend, { requestsPerSecond: 10_000, latency: 30, keepBodies: false });
    const bySmtp = transport === "SMTP";
    const received = () =>
      bySmtp ? smtp.mails.flatMap(({ recipients }) => recipients) : resend.mails.flatMap(({ to }) => to);
    const worker = () =>
      start(bySmtp ? { RESEND_API_KEY: "", SMTP_URL: smtp.url } : {}, {
        command: [process.execPath, inPackage("dist/shipbell.js"), "worker"],
      });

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
      const [running, before] = [await worker(), received().length];
      await vi.waitUntil(() => received().length >= Math.min(readers, before + mails), PATIENTLY);
      await sleep(ms);
      await running.kill();
      // The dead worker's leases run out at once.
      interrupted += (await db().batch.updateMany({ data: { dueAt: now } })).count;
      await db().job.updateMany({ where: { kind: "post" }, data: { dueAt: now } });
    }
    await worker();
    await vi.waitUntil(() => db().post.count({ where: { status: "sent" } }), { ...PATIENTLY, interval: 100 });

    const got = new Set(received());
    const ledger = await db()
      .$queryRaw`SELECT target, status FROM "Delivery" JOIN "Destination" d ON d.id = "destinationId"`;
    const unknown = ledger.filter(({ status }) => status === "unknown").length;
    expect([interrupted > 0, received().length, ledger.length]).toEqual([true, got.size, readers]);
    expect(
      ledger.filter(({ target, status }) => status !== "unknown" && !(status === "sent" && got.has(target))),
    ).toEqual([]);
    expect(unknown).toBeLessThanOrEqual(KILLS * mostInDoubt);
    const { outcomes } = await viewFigures({ kind: "operator" }, { topicId, postId });
    expect(outcomes).toMatchObject({ sent: readers - unknown, unknown, pending: 0, cancelled: 0 });
  },
);
