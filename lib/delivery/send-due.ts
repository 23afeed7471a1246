import { channels } from "@/lib/channels";
import type { Channel } from "@/lib/channels/channel";
import { HOUR, latestOf, msUntil, SECOND, sleep } from "@/lib/platform/clock";
import { sumCounts } from "@/lib/platform/counts";
import { createInFlight } from "@/lib/platform/in-flight";
import { logAtMostEvery } from "@/lib/platform/log";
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

/** Sends what is due on every channel or one, until none is left, the deadline passes or the provider is paused. */
export async function sendDue(deadline: Date, only?: string) {
  const runs = channels
    .filter(({ id }) => !only || id === only)
    .map((channel) => shareRun(`send:${channel.id}`, deadline, (run) => sendChannel(channel, run)));
  return sumCounts(NONE, (await Promise.all(runs)).flat());
}

async function sendChannel(channel: Channel, run: Run) {
  const transport = transportOf(channel);
  if (!transport) {
    if (await nextSend(channel.id, null)) {
      logAtMostEvery(HOUR, `no-transport:${channel.id}`)?.error(
        `Messages by ${channel.id} are waiting, and have no way out. Set ${channel.needs}.`,
      );
    }
    return [];
  }

  const line = { channel, transport, render: createRenderer(channel) };
  const counts: (typeof NONE)[] = [];
  const inFlight = createInFlight("A batch was interrupted, and will be taken up again");

  try {
    while (run.hasTime()) {
      if (inFlight.size() >= transport.concurrency) await inFlight.next();
      const wasIdle = inFlight.size() === 0;
      const next = await nextSend(channel.id, transport);
      if (next && next.openAt >= INDEFINITELY) logAtMostEvery(HOUR, "paused")?.warn(PAUSED_NOTICE);
      const wait = next ? Math.max(msUntil(next.dueAt), msUntil(next.openAt) - SLOT_NOTICE) : Infinity;
      if (next && wait <= 0) {
        const started = await startBatch(line, next.batchDueAt);
        if (started) inFlight.add(started.sending.then((result) => counts.push(result)));
        else await sleep(LOOK_AGAIN / 5);
      } else if (wait > PATIENCE && wasIdle) {
        break;
      } else {
        await inFlight.next(Math.min(wait, LOOK_AGAIN));
      }
    }
  } finally {
    await inFlight.all();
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
