import { hash } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import type { Channel, Parcel } from "@/lib/channels/channel";
import { messageOf } from "@/lib/errors";
import { log } from "@/lib/platform/log";
import { decryptJson, deriveToken, encryptJson } from "@/lib/platform/secrets";
import { siteSettings } from "@/lib/site/settings";
import { unsubscribeToken } from "@/lib/subscriptions/tokens";
import type { Gathered } from "./gather";
import { loadContent, type Subject } from "./load-content";
import { closeBatch, deferred, refused, storePayload, type HeldBatch } from "./settle";

export interface Sealed {
  parcel: Parcel;
  /** For each message of the parcel, the deliveries in it. */
  deliveryIds: string[][];
  /** For each template, when the oldest news in it happened. */
  happenedAt: (number | null)[];
}

type Rendered = { template: unknown; happenedAt: number | null };
export type Renderer = (subject: Subject) => Promise<Rendered>;

/** Renders each distinct content once for as long as it is kept, which is one run of sending. */
export function createRenderer(channel: Channel): Renderer {
  const templates = new LRUCache<string, Promise<Rendered>, Subject>({
    max: 200,
    memoMethod: async (_key, _stale, { context }) => {
      const { content, happenedAt } = await loadContent(context);
      // Long notes take a while to render, so requests get a turn in between.
      await setImmediate();
      return { template: await channel.render(content, await siteSettings()), happenedAt };
    },
  });
  return (subject) => templates.memo(JSON.stringify(subject), { context: subject });
}

/** All the news of one subscription, or of one chat, is one message; a confirmation or a sample is its own. */
export function intoMessages({ chat }: Channel, deliveries: Gathered[]) {
  const messages = new Map<string, Gathered[]>();
  for (const delivery of deliveries) {
    const news = `news ${chat ? delivery.destinationId : delivery.subscriptionId}`;
    const key = delivery.kind === "event" ? news : delivery.id;
    messages.set(key, [...(messages.get(key) ?? []), delivery]);
  }
  return [...messages.values()];
}

/** Turns gathered deliveries into the exact request, and stores it. Null when there is nothing to send. */
export async function seal(
  channel: Channel,
  batch: HeldBatch,
  deliveries: Gathered[],
  render: Renderer,
): Promise<Sealed | null> {
  const leftOut = refused(deliveries);
  const sealed: Sealed = { parcel: { templates: [], messages: [] }, deliveryIds: [], happenedAt: [] };
  const { templates, messages } = sealed.parcel;

  for (const members of intoMessages(
    channel,
    deliveries.filter(({ refusal }) => !refusal),
  )) {
    const { kind, key, projectId, projectName, subscriptionId, target, secret } = members[0]!;
    const isNews = kind === "event" || kind === "sample";
    const ids = members.map(({ id }) => id);
    try {
      const { template, happenedAt } = await render({
        kind,
        projectId: kind === "sample" ? projectId : 0,
        eventIds: members.flatMap(({ eventId }) => eventId ?? []),
      });
      if (!templates.includes(template)) sealed.happenedAt[templates.push(template) - 1] = happenedAt;
      const token = isNews ? unsubscribeToken(subscriptionId, target) : deriveToken(key);
      const id = hash("sha1", `${ids.join()} ${token}`);
      messages.push({
        id,
        to: target,
        template: templates.indexOf(template),
        token,
        project: projectName ?? undefined,
        secret: secret ? decryptJson(Buffer.from(secret, "base64")) : undefined,
      });
      sealed.deliveryIds.push(ids);
    } catch (err) {
      log().error({ err, projectId }, "A message could not be rendered");
      leftOut.push(...(await deferred(ids, `Could not be rendered: ${messageOf(err)}`)));
    }
  }

  if (messages.length > 0) return (await storePayload(batch, encryptJson(sealed), leftOut)) ? sealed : null;
  await closeBatch(batch, leftOut);
  return null;
}
