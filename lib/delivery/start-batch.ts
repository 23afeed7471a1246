import type { Channel, Transport } from "@/lib/channels/channel";
import type { Digester } from "@/lib/pace/digests";
import { msUntil, now, sleep } from "@/lib/platform/clock";
import { sql, type Batch } from "@/lib/platform/db";
import { claim, holding } from "@/lib/platform/leases";
import { slotMsFor, takeSlot } from "@/lib/platform/providers";
import { takeFromBudget } from "./daily-budget";
import { gather } from "./gather";
import { admit, inLane } from "./lanes";
import { reopen } from "./reopen";
import { seal, type Renderer, type Sealed } from "./seal";
import { NOTHING_SENT, sendBatch, type Attempt } from "./send-batch";
import { intoMessages } from "./together";

export interface Line {
  channel: Channel;
  transport: Transport;
  render: Renderer;
  digest: Digester;
}

/** Takes the next slot and what is to go in it. The sending goes on after this returns. */
export async function startBatch({ channel, transport, ...renderers }: Line, batchDueAt: Date | null) {
  const slot = await takeSlot(transport.id, slotMsFor(transport.requestsPerSecond));
  if (!slot) return null;

  const send = (batch: Attempt["batch"], prepare: () => Promise<Sealed | null>, inDoubt: boolean) =>
    holding("Batch", [batch], async () => {
      const sealed = await prepare();
      if (!sealed) return NOTHING_SENT;
      if (msUntil(slot) > 0) await sleep(msUntil(slot));
      return sendBatch({ channel, transport, batch, sealed, inDoubt });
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
  const fresh = await gather(channel, transport.id, room);
  const messages = intoMessages(channel, fresh?.deliveries ?? []).length;
  await room.giveBack(room.size - messages);
  if (!fresh) return null;
  const { batch, deliveries } = fresh;
  if (!(await admit(channel, batch, deliveries))) return { sending: Promise.resolve(NOTHING_SENT) };
  const sending = inLane(
    channel,
    deliveries[0]!,
    send(batch, () => seal(channel, batch, deliveries, renderers), false),
  );
  return {
    sending: sending.then((result) => room.giveBack(messages - result.messagesGone).then(() => result)),
  };
}
