import { hash } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import type { Channel, Parcel } from "@/lib/channels/channel";
import { messageOf } from "@/lib/errors";
import { readerToken } from "@/lib/newsletters/readers/token";
import { fieldsOf } from "@/lib/newsletters/topics/fields";
import type { Digester } from "@/lib/pace/digests";
import { holdBack } from "@/lib/pace/hold-back";
import { log } from "@/lib/platform/log";
import { decryptJson, deriveToken } from "@/lib/platform/secrets";
import { siteSettings } from "@/lib/site/settings";
import { unsubscribeToken } from "@/lib/subscriptions/tokens";
import { INDEFINITELY } from "./all-sending";
import type { Gathered } from "./gather";
import { loadContent, namedBy, type Subject } from "./load-content";
import { packPayload } from "./payload";
import { closeBatch, deferred, refused, storePayload, type HeldBatch } from "./settle";
import { intoMessages } from "./together";

export interface Sealed {
  parcel: Parcel;
  /** For each message of the parcel, the deliveries in it. */
  deliveryIds: string[][];
  /** For each template, when the oldest news in it happened. Null for news that was meant to wait. */
  happenedAt: (number | null)[];
  /** Which of the messages are digests or summaries. */
  digests: number[];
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

function tokenOf({ kind, key, subscriptionId, target, reader }: Gathered) {
  if (reader) return readerToken({ id: reader.id, email: target }, reader.postId);
  return kind === "event" || kind === "sample" ? unsubscribeToken(subscriptionId, target) : deriveToken(key);
}

/** Turns gathered deliveries into the exact request, and stores it. Null when there is nothing to send. */
export async function seal(
  channel: Channel,
  batch: HeldBatch,
  deliveries: Gathered[],
  { render, digest }: { render: Renderer; digest: Digester },
): Promise<Sealed | null> {
  const leftOut = [...refused(deliveries), ...(await holdBack(deliveries))];
  const consenting = deliveries.filter(({ refusal }) => !refusal);
  for (const { id, reader } of consenting)
    if (reader?.held) leftOut.push({ id, status: "queued", dueAt: INDEFINITELY });
  const sealed: Sealed = {
    parcel: { templates: [], messages: [] },
    deliveryIds: [],
    happenedAt: [],
    digests: [],
  };
  const { templates, messages } = sealed.parcel;

  const left = new Set(leftOut.map(({ id }) => id));
  // Grouped before any is left out, as a summary that fell apart would make more messages than the batch has room for.
  const groups = intoMessages(channel, deliveries)
    .map((members) => members.filter(({ id }) => !left.has(id)))
    .filter((members) => members.length > 0);
  const digests = await digest(groups);

  for (const members of groups) {
    const { kind, key, projectId, projectName, target, secret, reader } = members[0]!;
    const ids = members.map(({ id }) => id);
    try {
      const digested = await digests?.render(members);
      const { template, happenedAt } =
        digested ??
        (await render({
          kind,
          projectId: kind === "sample" ? projectId : 0,
          eventIds: members.flatMap(({ eventId }) => eventId ?? []),
          named: namedBy(members),
          postKey: kind.startsWith("post") ? key : undefined,
        }));
      if (!templates.includes(template))
        sealed.happenedAt[templates.push(template) - 1] = members[0]!.plan ? null : happenedAt;
      if (digested) sealed.digests.push(messages.length);
      const token = digested ? digested.token : tokenOf(members[0]!);
      const id = hash("sha1", `${ids.join()} ${token}`);
      messages.push({
        id,
        to: target,
        template: templates.indexOf(template),
        token,
        project: projectName ?? undefined,
        fields: kind.startsWith("post")
          ? fieldsOf({ email: target, fields: reader?.fields ?? {} })
          : undefined,
        secret: secret ? decryptJson(Buffer.from(secret, "base64")) : undefined,
      });
      sealed.deliveryIds.push(ids);
    } catch (err) {
      log().error({ err, projectId }, "A message could not be rendered");
      leftOut.push(...(await deferred(ids, `Could not be rendered: ${messageOf(err)}`)));
    }
  }

  await digests?.storeLinks();
  if (messages.length > 0) return (await storePayload(batch, packPayload(sealed), leftOut)) ? sealed : null;
  await closeBatch(batch, leftOut);
  return null;
}
