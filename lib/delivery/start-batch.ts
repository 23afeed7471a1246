import type { Channel, Transport } from "@/lib/channels/channel";
import { msUntil, now, sleep } from "@/lib/platform/clock";
import { sql, type Batch } from "@/lib/platform/db";
import { claim, holding } from "@/lib/platform/leases";
import { slotMsFor, takeSlot } from "@/lib/platform/providers";
import type { Composer } from "./compose";
import { takeFromBudget } from "./daily-budget";
import { gather } from "./gather";
import { admit, inLane } from "./lanes";
import { reopen } from "./reopen";
import { seal, type Sealed } from "./seal";
import { NOTHING_SENT, sendBatch, type Attempt } from "./send-batch";
import { intoMessages } from "./together";

interface Line {
  channel: Channel;
  transport: Transport;
  composer: Composer;
}

/** Takes the next slot and what is to go in it. The sending goes on after this returns. */
export async function startBatch({ channel, transport, composer }: Line, batchDueAt: Date | null) {
  // A channel with limits has no one provider: `admit` keeps each host's pace.
  const slot = channel.limits ? now() : await takeSlot(transport.id, slotMsFor(transport.requestsPerSecond));
  if (!slot) return null;

  const send = (
    batch: Attempt["batch"],
    prepare: () => Promise<Sealed | null>,
    inDoubt: boolean,
    through = transport,
  ) =>
    holding("Batch", [batch], async () => {
      const sealed = await prepare();
      if (!sealed) return NOTHING_SENT;
      if (msUntil(slot) > 0) await sleep(msUntil(slot));
      return sendBatch({ channel, transport: through, batch, sealed, inDoubt });
    });

  if (batchDueAt && batchDueAt <= now()) {
    const [left] = await claim<Batch>("Batch", {
      dueBy: now(),
      limit: 1,
      where: sql`channel = ${channel.id}`,
    });
    if (left) return { sending: send(left, () => reopen(left, transport), true) };
  }

  const room = await takeFromBudget(channel.id, transport.batchSize);
  const fresh = await gather(channel, transport.id, room).catch(async (err: unknown) => {
    await room.giveBack(room.size);
    throw err;
  });
  const messages = intoMessages(channel, fresh?.deliveries ?? []).length;
  await room.giveBack(room.size - messages);
  if (!fresh) return null;
  const { batch, deliveries } = fresh;
  if (!(await admit(channel, batch, deliveries))) return { sending: Promise.resolve(NOTHING_SENT) };
  const sending = inLane(channel, deliveries[0]!, transport, (queued) =>
    send(batch, () => seal(channel, batch, deliveries, composer), false, queued),
  );
  return {
    sending: sending.then((result) => room.giveBack(messages - result.messagesGone).then(() => result)),
  };
}
