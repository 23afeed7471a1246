import type { Channel, Outcome, Transport, Trouble } from "@/lib/channels/channel";
import { countDeliveries } from "@/lib/monitoring/delivery-counts";
import { fromNow, HOUR, MINUTE, SECOND } from "@/lib/platform/clock";
import { metrics } from "@/lib/platform/metrics";
import {
  pauseProvider,
  resumeProvider,
  setSlotLength,
  slotMsFor,
  type Pause,
} from "@/lib/platform/providers";
import { queueAmendments } from "@/lib/summaries/queue-amendments";
import { disableIfFailing } from "./destination-state";
import { judge } from "./judge";
import type { Sealed } from "./seal";
import { closeBatch, keepForRetry, storeProgress, type HeldBatch, type Verdict } from "./settle";

/** A refusal costs nothing, so a paused provider is tried again often enough to notice a mend. */
const PAUSES = {
  busy: { first: SECOND, longest: 30 * SECOND },
  setup: { first: 5 * SECOND, longest: MINUTE },
  quota: { first: 10 * SECOND, longest: 10 * MINUTE },
};

function pauseFor(outcome: Trouble): Pause {
  const { reason } = outcome;
  if (outcome.kind === "unknown") return { reason, ...PAUSES.busy };
  const named = outcome.cause === "busy" && outcome.retryAfter;
  return named ? { reason, until: fromNow(Math.min(named, HOUR)) } : { reason, ...PAUSES[outcome.cause] };
}

export interface Attempt {
  channel: Channel;
  transport: Transport;
  batch: HeldBatch & { attempts: number };
  sealed: Sealed;
  inDoubt: boolean;
}

export const NOTHING_SENT = { sent: 0, failed: 0, messagesGone: 0 };

function measure({ channel: { id: channel }, sealed }: Attempt, outcome: Outcome) {
  sealed.parcel.messages.forEach(({ template }, index) => {
    const result =
      outcome.kind === "answered" ? (outcome.results[index] ?? outcome.brokeOff)!.kind : outcome.kind;
    metrics().deliveries.inc({ channel, outcome: result }, sealed.deliveryIds[index]!.length);
    const happenedAt = result === "sent" && sealed.happenedAt[template];
    if (happenedAt)
      metrics().deliveryDelay.observe({ channel }, Math.max(0, Date.now() - happenedAt) / SECOND);
  });
}

/** Makes the request and records what came of it. `messagesGone` counts those that went or may have. */
export async function sendBatch(attempt: Attempt) {
  const { transport, batch, sealed, inDoubt } = attempt;
  const outcome = await transport.send(sealed.parcel, batch.id, (results) => storeProgress(batch, results));
  measure(attempt, outcome);

  // The pause comes first, so that what goes back into the queue is not sent straight out again.
  const trouble = outcome.kind === "answered" ? outcome.brokeOff : outcome.kind !== "rejected" && outcome;
  if (trouble) await pauseProvider(transport.id, pauseFor(trouble));
  else if (!attempt.channel.limits) await resumeProvider(transport.id);
  if (outcome.requestsPerSecond) await setSlotLength(transport.id, slotMsFor(outcome.requestsPerSecond));

  if (attempt.channel.amender) await queueAmendments(sealed, outcome);
  const verdicts = await judge(outcome, sealed, inDoubt);
  if (!verdicts) await keepForRetry(batch);
  const settled = verdicts && (await closeBatch(batch, verdicts)) ? verdicts : [];
  const failure = settled.find(({ status }) => status === "failed");
  if (failure && attempt.channel.chat) await disableIfFailing(failure);
  const count = (status: Verdict["status"]) => settled.filter((verdict) => verdict.status === status).length;
  await countDeliveries(attempt.channel.id, {
    sent: count("sent"),
    failed: count("failed"),
    deferred: verdicts ? count("queued") : sealed.deliveryIds.flat().length,
  });
  const accepted =
    outcome.kind === "answered" ? outcome.results.filter(({ kind }) => kind === "sent").length : 0;
  return {
    sent: count("sent"),
    failed: count("failed"),
    messagesGone: verdicts ? accepted + count("unknown") : sealed.deliveryIds.length,
  };
}
