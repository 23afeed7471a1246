import { once } from "node:events";
import type { AddressInfo } from "node:net";
import nodemailer from "nodemailer";
import { SMTPServer } from "smtp-server";
import { simpleParser } from "mailparser";
import type { Product } from "@/e2e/support/product";
import { addReaders, addTopic } from "@/e2e/support/readers";
import { getSocket } from "@/lib/channels/email/smtp";
import { fromNow, SECOND, sleep } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { forgetSingletons } from "@/lib/platform/singleton";
import { figure, heading } from "./report";
import { peakMemory, withRig, type Rig } from "./rig";

const READERS = Number(process.env.BENCH_READERS ?? 100_000);
const SMTP_READERS = READERS / 20;

const CONTENT = [
  "Hi {{name | there}},",
  "## What is new",
  ...Array.from(
    { length: 8 },
    (_, n) =>
      `Change ${n} makes **option${n}** work as [its page](https://example.com/docs/${n}) says, for {{email}} too.`,
  ),
].join("\n\n");

/** Schedules a post to a new topic with this many readers, and says when for. */
async function schedulePost(rig: Rig, product: Product, readers: number) {
  configure({ DATABASE_URL: rig.databaseUrl, LOG_LEVEL: "silent" });
  const { id } = await addTopic();
  await addReaders(id, readers);
  await db().$disconnect();
  forgetSingletons("db", "pool");
  await rig.query("VACUUM ANALYZE");

  const at = fromNow(3 * SECOND);
  const response = await fetch(`${product.url}/api/v1/topics/${id}/posts`, {
    method: "POST",
    headers: { "x-api-key": product.apiKey },
    body: JSON.stringify({ title: "News for {{name}}", content: CONTENT, send: "at", at }),
  });
  if (!response.ok) throw new Error(await response.text());
  return at.getTime();
}

async function untilSent(rig: Rig) {
  while (!(await rig.query(`SELECT FROM "Post" WHERE status = 'sent'`)).length) await sleep(SECOND);
}

const rateOf = (times: number[]) => ((times.length - 1) / (times.at(-1)! - times[0]!)) * SECOND;

export function post() {
  heading(
    `One personalised post to ${READERS.toLocaleString("en")}, Resend at 10 requests a second and 50 ms`,
  );
  return withRig(async (rig) => {
    const { mails } = Object.assign(rig.resend, { requestsPerSecond: 10, latency: 50, keepBodies: false });
    const product = await rig.start({ SCHEDULER: "internal" });
    const at = await schedulePost(rig, product, READERS);
    await untilSent(rig);

    const reached = new Set(mails.map(({ subject }) => subject)).size;
    figure("mails a second", rateOf(mails.map(({ at }) => at)), "", { atLeast: 900 });
    figure("first mail, from the post's time", (mails[0]!.at - at) / SECOND, "s", { atMost: 5 });
    figure("peak memory", peakMemory(product), "MB", { atMost: 350 });
    figure("lost or doubled", READERS - reached + (mails.length - reached), "", { atMost: 0 });
  });
}

/** It parses nothing, so that it is not what sets the pace. */
async function startSink() {
  const sink = { times: [] as number[], recipients: new Set<string>(), first: [] as Buffer[] };
  const server = new SMTPServer({
    disabledCommands: ["STARTTLS", "AUTH"],
    disableReverseLookup: true,
    closeTimeout: 1,
    onData(stream, { envelope }, done) {
      if (sink.recipients.size === 0) stream.on("data", (chunk: Buffer) => sink.first.push(chunk));
      sink.recipients.add(envelope.rcptTo[0]!.address);
      stream.resume().on("end", () => {
        sink.times.push(Date.now());
        done();
      });
    },
  }).on("error", () => {});
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { ...sink, server, url: `smtp://127.0.0.1:${(server.server.address() as AddressInfo).port}` };
}

export function postBySmtp() {
  heading(`One personalised post to ${SMTP_READERS.toLocaleString("en")}, by SMTP to a local sink`);
  return withRig(async (rig) => {
    const sink = await startSink();
    const product = await rig.start({ SCHEDULER: "internal", RESEND_API_KEY: "", SMTP_URL: sink.url });
    await schedulePost(rig, product, SMTP_READERS);
    await untilSent(rig);
    await product.stop();
    const ours = sink.times.splice(0);
    const reached = sink.recipients.size;

    // The same mail, over as many connections.
    const { subject, html, text } = await simpleParser(Buffer.concat(sink.first));
    const mail = { from: "bare@example.com", to: "reader@example.com", subject, html: html || "", text };
    async function bareRate(mails: number, sockets: { getSocket?: typeof getSocket }) {
      const url = `${sink.url}?pool=true&maxConnections=5&connectionTimeout=15000`;
      const pool = Object.assign(nodemailer.createTransport(url), sockets);
      await Promise.all(Array.from({ length: mails }, () => pool.sendMail(mail)));
      pool.close();
      return rateOf(sink.times.splice(0));
    }
    const [plain, alike] = [await bareRate(ours.length / 5, {}), await bareRate(ours.length, { getSocket })];
    sink.server.close();

    figure("mails a second", rateOf(ours), "");
    figure("a bare pooled nodemailer loop", plain, "");
    figure("share of its rate", (100 * rateOf(ours)) / plain, "%", { atLeast: 80 });
    figure("that loop without Nagle's delay, as we send", alike, "");
    figure("share of that rate", (100 * rateOf(ours)) / alike, "%");
    figure("lost or doubled", SMTP_READERS - reached + (ours.length - reached), "", { atMost: 0 });
  });
}
