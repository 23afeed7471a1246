import type { Amended, Transport } from "@/lib/channels/channel";
import { ALL_SENDING } from "@/lib/delivery/all-sending";
import { holdDestinationOf } from "@/lib/delivery/destination-state";
import { backoff, fromNow, HOUR, latestOf, MINUTE, msUntil, now, SECOND, sleep } from "@/lib/platform/clock";
import { db, type Destination } from "@/lib/platform/db";
import { pauseProvider, SLOT_NOTICE, slotMsFor, takeSlot } from "@/lib/platform/providers";

/** Providers limit each of these apart. */
const CALLS = ["edit", "react", "unreact", "reply"] as const;
type Call = (typeof CALLS)[number];

/** The Provider rows of these limits, of which there is one for each install and call, begin so. */
export const AMEND_LIMIT = "amend:";

/** Nothing says when `shipbell resume` will be run. */
const WHILE_PAUSED = 2 * MINUTE;

const TRIES_FOR_A_SLOT = 20;

/** Shares the transport's pace. Alerts ask for its slots more often than this does, and so go first. */
async function awaitSlot({ id, requestsPerSecond }: Transport) {
  for (let tries = 0; tries < TRIES_FOR_A_SLOT; tries++) {
    const slot = await takeSlot(id, slotMsFor(requestsPerSecond));
    await sleep(slot ? msUntil(slot) : SLOT_NOTICE);
    if (slot) return true;
  }
  return false;
}

/** For one step of one message's job: makes the calls that no pause forbids, and notes when to come back for the rest. */
export async function withinLimits(
  deliveryId: string,
  destination: Destination,
  transport: Transport,
  setbacks: number,
) {
  const transportId = transport.id;
  const idOf = (call: Call) => `${AMEND_LIMIT}${destination.channel}:${destination.installId}:${call}`;
  const ids = [ALL_SENDING, transportId, ...CALLS.map(idOf)];
  const paused = await db().provider.findMany({ where: { id: { in: ids }, pausedUntil: { gt: now() } } });
  const pauses = new Map(paused.map(({ id, pausedUntil }) => [id, pausedUntil!]));
  const waits: Date[] = [];

  async function putOff(call: Call, { reason, retryAfter, limit }: Extract<Amended, { kind: "later" }>) {
    const until = fromNow(Math.min(retryAfter ?? backoff(setbacks + 1, 5 * SECOND, HOUR), HOUR));
    const id = limit === "global" ? transportId : idOf(call);
    pauses.set(id, limit ? await pauseProvider(id, { reason, until }) : until);
    waits.push(until);
    // A reply is a post, so its wait is the whole channel's.
    if (call === "reply" && retryAfter && !limit) await holdDestinationOf(deliveryId, until);
  }

  return {
    pausedByOperator: pauses.has(ALL_SENDING) ? fromNow(WHILE_PAUSED) : null,
    /** Null when nothing was put off. */
    comeBackAt: () => (waits.length ? new Date(Math.min(...waits.map(Number))) : null),
    /** Answers null when the call was not made. */
    async attempt(call: Call, change: () => Promise<Amended>) {
      const closed = [pauses.get(transportId), pauses.get(idOf(call)), destination.heldUntil];
      const openAt = closed.reduce<Date>(latestOf, new Date(0));
      // A reply may have to open its thread first.
      const mayGo =
        openAt <= now() && (await awaitSlot(transport)) && (call !== "reply" || (await awaitSlot(transport)));
      if (!mayGo) {
        waits.push(latestOf(fromNow(SECOND), openAt));
        return null;
      }
      const result = await change();
      if (result.kind === "later") await putOff(call, result);
      return result;
    },
  };
}

export type Limits = Awaited<ReturnType<typeof withinLimits>>;
