import { channels } from "@/lib/channels";
import type { Channel } from "@/lib/channels/channel";
import { wakeSendingPosts } from "@/lib/newsletters/posts/wake";
import { HOUR, latestOf, msUntil, SECOND } from "@/lib/platform/clock";
import { sumCounts } from "@/lib/platform/counts";
import { createInFlight } from "@/lib/platform/in-flight";
import { logAtMostEvery } from "@/lib/platform/log";
import { SLOT_NOTICE } from "@/lib/platform/providers";
import { isUnderWay, shareRun, type Run } from "@/lib/platform/shared-run";
import { finishBeforeShutdown } from "@/lib/platform/shutdown";
import { singleton } from "@/lib/platform/singleton";
import { INDEFINITELY, PAUSED_NOTICE } from "./all-sending";
import { createComposer } from "./compose";
import { fullLanes } from "./lanes";
import { mailboxFor } from "./mailbox";
import { firstDueTimes, nextSend } from "./next-send";
import { startBatch } from "./start-batch";

const NONE = { sent: 0, failed: 0 };

/** A run waits this long for a slot, a pause or a retry. Anything later is the next tick's. */
const PATIENCE = 3 * SECOND;
const LOOK_AGAIN = 50;
const HOPEFUL_PAUSES = 12;

export const transportOf = (channel: Channel) => channel.transport() ?? mailboxFor(channel);

/** It outlasts a run, so that the next one need not wait for a host that is slow to answer. */
const inFlightOn = ({ id }: Channel) =>
  singleton(`sending:${id}`, () => createInFlight("A batch was interrupted, and will be taken up again"));

/** The channels that have something to send now or very soon, or are sending. */
export async function channelsWithWork() {
  const firstDue = await firstDueTimes();
  return channels.filter((channel) => {
    const dueAt = firstDue.get(channel.id);
    const isSending = isUnderWay(`send:${channel.id}`) || inFlightOn(channel).size() > 0;
    return isSending || (dueAt && msUntil(dueAt) <= PATIENCE);
  });
}

/** Sends what is due on every channel or one, until none is left, the deadline passes or the provider is paused. */
export async function sendDue(deadline: Date, only?: string) {
  const chosen = only ? channels.filter(({ id }) => id === only) : await channelsWithWork();
  const runs = chosen.map((channel) => finishBeforeShutdown(sendAndSettle(channel, deadline)));
  return sumCounts(NONE, (await Promise.all(runs)).flat());
}

async function sendAndSettle(channel: Channel, deadline: Date) {
  const counts = await shareRun(`send:${channel.id}`, deadline, (run) => sendChannel(channel, run));
  await inFlightOn(channel).all();
  if (counts.length && !channel.chat) await wakeSendingPosts();
  return counts;
}

async function sendChannel(channel: Channel, run: Run) {
  const transport = transportOf(channel);
  if (!transport) {
    const next = await nextSend(channel.id, null);
    if (next && msUntil(next.dueAt) <= 0) {
      logAtMostEvery(HOUR, `no-transport:${channel.id}`)?.error(
        `Messages by ${channel.id} are waiting, and have no way out. Set ${channel.needs}.`,
      );
    }
    return [];
  }

  const line = { channel, transport, composer: createComposer(channel) };
  const counts: (typeof NONE)[] = [];
  const inFlight = inFlightOn(channel);

  while (run.hasTime()) {
    if (inFlight.size() >= transport.concurrency) await inFlight.next();
    const wasIdle = inFlight.size() === 0;
    const next = await nextSend(channel.id, transport);
    if (next && next.openAt >= INDEFINITELY) logAtMostEvery(HOUR, "paused")?.warn(PAUSED_NOTICE);
    const wait = next ? Math.max(msUntil(next.dueAt), msUntil(next.openAt) - SLOT_NOTICE) : Infinity;
    if (next && wait <= 0) {
      const started = await startBatch(line, next.batchDueAt);
      if (started) inFlight.add(started.sending.then((result) => counts.push(result)));
      else await inFlight.next(fullLanes(channel).length ? LOOK_AGAIN : LOOK_AGAIN / 5);
    } else if (wait > PATIENCE && wasIdle) {
      break;
    } else {
      await inFlight.next(Math.min(wait, LOOK_AGAIN));
    }
  }
  return counts;
}

/** When some channel next has something that it may send. A provider that keeps refusing is left to the regular ticks. */
export async function nextSendAt() {
  const times = [];
  const waiting = await firstDueTimes();
  for (const channel of channels.filter(({ id }) => waiting.has(id))) {
    const transport = transportOf(channel);
    const next = transport && (await nextSend(channel.id, transport));
    if (next && next.pauses <= HOPEFUL_PAUSES) times.push(latestOf(next.dueAt, next.openAt).getTime());
  }
  return times.length ? new Date(Math.min(...times)) : null;
}
