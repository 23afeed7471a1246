import type { Channel, Parcel } from "@/lib/channels/channel";
import { messageOf } from "@/lib/errors";
import { holdBack } from "@/lib/pace/hold-back";
import { log } from "@/lib/platform/log";
import { INDEFINITELY } from "./all-sending";
import type { Composer } from "./compose";
import type { Gathered } from "./gather";
import { runsBy, type Subject } from "./load-content";
import { packPayload } from "./payload";
import { closeBatch, deferred, refused, storePayload, type HeldBatch, type Verdict } from "./settle";
import { intoMessages } from "./together";

export interface Sealed {
  parcel: Parcel;
  /** For each message of the parcel, the deliveries in it. */
  deliveryIds: string[][];
  /** For each template, when the oldest news in it happened. Null for news that was meant to wait. */
  happenedAt: (number | null)[];
  /** Which of the messages are digests or summaries. */
  digests: number[];
  /** By message, what its stacks ran, which an amendment goes on saying. */
  runs: Record<number, Subject["runs"]>;
}

/** A verdict on each that must not go, or not now. */
async function notToSend(deliveries: Gathered[]): Promise<Verdict[]> {
  const consenting = deliveries.filter(({ refusal }) => !refusal);
  const paused = consenting.filter(({ reader }) => reader?.held);
  return [
    ...refused(deliveries),
    ...paused.map(({ id }): Verdict => ({ id, status: "queued", dueAt: INDEFINITELY })),
    ...(await holdBack(consenting)),
  ];
}

/** Turns gathered deliveries into the exact request, and stores it. Null when there is nothing to send. */
export async function seal(
  channel: Channel,
  batch: HeldBatch,
  deliveries: Gathered[],
  composer: Composer,
): Promise<Sealed | null> {
  const leftOut = await notToSend(deliveries);
  const left = new Set(leftOut.map(({ id }) => id));
  // Grouped before any is left out, as a summary that fell apart would make more messages than the batch has room for.
  const groups = intoMessages(channel, deliveries)
    .map((members) => members.filter(({ id }) => !left.has(id)))
    .filter((members) => members.length > 0);
  const { compose, storeLinks } = await composer(groups);

  const sealed: Sealed = {
    parcel: { templates: [], messages: [] },
    deliveryIds: [],
    happenedAt: [],
    digests: [],
    runs: {},
  };
  const { templates, messages } = sealed.parcel;
  for (const members of groups) {
    const ids = members.map(({ id }) => id);
    try {
      const { template, envelope, happenedAt, isDigest } = await compose(members);
      if (!templates.includes(template)) sealed.happenedAt[templates.push(template) - 1] = happenedAt;
      if (isDigest) sealed.digests.push(messages.length);
      else if (channel.amender) sealed.runs[messages.length] = runsBy(members);
      messages.push({ ...envelope, template: templates.indexOf(template) });
      sealed.deliveryIds.push(ids);
    } catch (err) {
      log().error({ err, projectId: members[0]!.projectId }, "A message could not be rendered");
      leftOut.push(...(await deferred(ids, `Could not be rendered: ${messageOf(err)}`)));
    }
  }

  await storeLinks();
  if (messages.length > 0) return (await storePayload(batch, packPayload(sealed), leftOut)) ? sealed : null;
  await closeBatch(batch, leftOut);
  return null;
}
