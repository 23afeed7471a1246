import { channels } from "@/lib/channels";
import type { Channel, Transport } from "@/lib/channels/channel";
import { HOUR, msUntil, now, SECOND, sleep } from "@/lib/platform/clock";
import { sumCounts } from "@/lib/platform/counts";
import { sql, type Batch } from "@/lib/platform/db";
import { claim, holding } from "@/lib/platform/leases";
import { log, logAtMostEvery } from "@/lib/platform/log";
import { SLOT_NOTICE, slotMsFor, takeSlot } from "@/lib/platform/providers";
import { shareRun, type Run } from "@/lib/platform/shared-run";
import { gather } from "./gather";
import { mailboxFor } from "./mailbox";
import { nextSend } from "./next-send";
import { reopen } from "./reopen";
import { createRenderer, seal, type Renderer, type Sealed } from "./seal";
import { sendBatch } from "./send-batch";

const NONE = { sent: 0, failed: 0 };

/** A run waits this long for a slot, a pause or a retry. Anything later is the next tick's. */
const PATIENCE = 3 * SECOND;
const LOOK_AGAIN = 50;

export const transportOf = (channel: Channel) => channel.transport() ?? mailboxFor(channel);

/** Sends what is due on every channel, until none is left, the deadline passes or the provider is paused. */
export async function sendDue(deadline: Date) {
  const runs = channels.map((channel) =>
    shareRun(`send:${channel.id}`, deadline, (run) => sendChannel(channel, run)),
  );
  return sumCounts(NONE, (await Promise.all(runs)).flat(2));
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

  const render = createRenderer(channel);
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
      run.asked.again = false;
      const wasIdle = inFlight.size === 0;
      const next = await nextSend(channel.id, transport);
      const wait = next ? Math.max(msUntil(next.dueAt), msUntil(next.openAt) - SLOT_NOTICE) : Infinity;
      if (next && wait <= 0) {
        const started = await startBatch(channel, transport, render, next.batchDueAt);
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

/** Takes the next slot and what is to go in it. The sending goes on after this returns. */
async function startBatch(channel: Channel, transport: Transport, render: Renderer, batchDueAt: Date | null) {
  const slot = await takeSlot(transport.id, slotMsFor(transport.requestsPerSecond));
  if (!slot) return null;

  const start = (
    batch: Parameters<typeof sendBatch>[1],
    prepare: () => Promise<Sealed | null>,
    inDoubt: boolean,
  ) => ({
    sending: holding("Batch", [batch], async () => {
      const sealed = await prepare();
      if (!sealed) return NONE;
      if (msUntil(slot) > 0) await sleep(msUntil(slot));
      return sendBatch(transport, batch, sealed, inDoubt);
    }),
  });

  if (batchDueAt && batchDueAt <= now()) {
    const [left] = await claim<Batch>("Batch", {
      dueBy: now(),
      limit: 1,
      where: sql`channel = ${channel.id}`,
    });
    if (left) return start(left, () => reopen(left, transport), true);
  }
  const fresh = await gather(channel.id, transport);
  return fresh && start(fresh.batch, () => seal(fresh.batch, fresh.deliveries, render), false);
}
