// One message of a parcel: what it says, which many share, and what only its recipient gets.
import { hash } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import type { Channel, Parcel } from "@/lib/channels/channel";
import { readerToken } from "@/lib/newsletters/readers/token";
import { fieldsOf } from "@/lib/newsletters/topics/fields";
import { createDigester } from "@/lib/pace/digests";
import { decryptJson, deriveToken } from "@/lib/platform/secrets";
import { siteSettings } from "@/lib/site/settings";
import { unsubscribeToken } from "@/lib/subscriptions/tokens";
import type { Gathered } from "./gather";
import { loadContent, namedBy, runsBy, type Subject } from "./load-content";

interface Rendered {
  template: unknown;
  happenedAt: number | null;
}

function subjectOf(members: Gathered[]): Subject {
  const { kind, key, projectId } = members[0]!;
  return {
    kind,
    projectId: kind === "sample" ? projectId : 0,
    eventIds: members.flatMap(({ eventId }) => eventId ?? []),
    named: namedBy(members),
    runs: runsBy(members),
    postKey: kind.startsWith("post") ? key : undefined,
  };
}

function tokenOf({ kind, key, subscriptionId, target, reader }: Gathered) {
  if (reader) return readerToken({ id: reader.id, email: target }, reader.postId);
  return kind === "event" || kind === "sample" ? unsubscribeToken(subscriptionId, target) : deriveToken(key);
}

function envelopeOf(members: Gathered[], token: string): Omit<Parcel["messages"][number], "template"> {
  const { kind, projectName, target, secret, reader } = members[0]!;
  return {
    id: hash("sha1", `${members.map(({ id }) => id).join()} ${token}`),
    to: target,
    token,
    project: projectName ?? undefined,
    fields: kind.startsWith("post") ? fieldsOf({ email: target, fields: reader?.fields ?? {} }) : undefined,
    secret: secret ? decryptJson(Buffer.from(secret, "base64")) : undefined,
  };
}

/** For one run of sending, in which it renders each distinct content once. It is called with each batch's messages. */
export function createComposer(channel: Channel) {
  const prepareDigests = createDigester(channel);
  const templates = new LRUCache<string, Promise<Rendered>, Subject>({
    max: 200,
    memoMethod: async (_key, _stale, { context }) => {
      const { content, happenedAt } = await loadContent(context);
      // Long notes take a while to render, so requests get a turn in between.
      await setImmediate();
      return { template: await channel.render(content, await siteSettings()), happenedAt };
    },
  });

  return async (messages: Gathered[][]) => {
    const digests = await prepareDigests(messages);
    return {
      async compose(members: Gathered[]) {
        const digest = await digests?.render(members);
        if (digest)
          return {
            template: digest.template,
            envelope: envelopeOf(members, digest.token ?? tokenOf(members[0]!)),
            happenedAt: null,
            isDigest: true,
          };
        const [first, subject] = [members[0]!, subjectOf(members)];
        const { template, happenedAt } = await templates.memo(JSON.stringify(subject), { context: subject });
        return {
          template,
          envelope: envelopeOf(members, tokenOf(first)),
          happenedAt: first.plan ? null : happenedAt,
          isDigest: false,
        };
      },
      /** Before anything leaves, so that every mail's link works. */
      storeLinks: () => digests?.storeLinks(),
    };
  };
}

export type Composer = ReturnType<typeof createComposer>;
