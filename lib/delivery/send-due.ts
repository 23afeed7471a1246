import { channels } from "@/lib/channels";
import type { Channel } from "@/lib/channels/channel";
import { HOUR, latestOf, msUntil, SECOND, sleep } from "@/lib/platform/clock";
import { sumCounts } from "@/lib/platform/counts";
import { log, logAtMostEvery } from "@/lib/platform/log";
import { SLOT_NOTICE } from "@/lib/platform/providers";
import { shareRun, type Run } from "@/lib/platform/shared-run";
import { INDEFINITELY, PAUSED_NOTICE } from "./all-sending";
import { mailboxFor } from "./mailbox";
import { nextSend } from "./next-send";
import { createRenderer } from "./seal";
import { startBatch } from "./start-batch";

const NONE = { sent: 0, failed: 0 };

/** A run waits this long for a slot, a pause or a retry. Anything later is the next tick's. */
const PATIENCE = 3 * SECOND;
const LOOK_AGAIN = 50;
const HOPEFUL_PAUSES = 12;

export const transportOf = (channel: Channel) => channel.transport() ?? mailboxFor(channel);

/** Sends what is due on every channel, until none is left, the deadline passes or the provider is paused. */
export async function sendDue(deadline: Date) {
  const runs = channels.map((channel) =>
    shareRun(`send:${channel.id}`, deadline, (run) => sendChannel(channel, run)),
  );
  return sumCounts(NONE, (await Promise.all(runs)).flat());
}

async function sendChannel(channel: Channel, run: Run) {
  const transport = transportOf(channel);
  if (!transport) {
    if (await nextSend(channel.id, null)) {
      logAtMostEvery(HOUR, "no-transport")?.error(
        "Mail is waiting, and has no way out. Set RESEND_API_KEY or SMTP_URL.",
      );
    }
    return [];
  }

  const line = { channel, transport, render: createRenderer(channel) };
  const counts: (typeof NONE)[] = [];
  const inFlight = new Set<Promise<unknown>>();
  const launch = (sending: Promise<typeof NONE>) => {
    const tracked = sending
      .then((result) => counts.push(result))
      .catch((err: unknown) => log().error({ err }, "A batch was interrupted, and will be taken up again"))
      .finally(() => inFlight.delete(tracked));
    inFlight.add(tracked);
  };

  try {
    while (run.hasTime()) {
      if (inFlight.size >= transport.concurrency) await Promise.race(inFlight);
      const wasIdle = inFlight.size === 0;
      const next = await nextSend(channel.id, transport);
      if (next && next.openAt >= INDEFINITELY) logAtMostEvery(HOUR, "paused")?.warn(PAUSED_NOTICE);
      const wait = next ? Math.max(msUntil(next.dueAt), msUntil(next.openAt) - SLOT_NOTICE) : Infinity;
      if (next && wait <= 0) {
        const started = await startBatch(line, next.batchDueAt);
        if (started) launch(started.sending);
        else await sleep(LOOK_AGAIN / 5);
      } else if (wait > PATIENCE && wasIdle) {
        break;
      } else {
        await Promise.race([...inFlight, sleep(Math.min(wait, LOOK_AGAIN))]);
      }
    }
  } finally {
    await Promise.all(inFlight);
  }
  return counts;
}

/** When some channel next has something that it may send. A provider that keeps refusing is left to the regular ticks. */
export async function nextSendAt() {
  const times = [];
  for (const channel of channels) {
    const transport = transportOf(channel);
    const next = transport && (await nextSend(channel.id, transport));
    if (next && next.pauses <= HOPEFUL_PAUSES) times.push(latestOf(next.dueAt, next.openAt).getTime());
  }
  return times.length ? new Date(Math.min(...times)) : null;
}
