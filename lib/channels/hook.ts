// What the channels share whose destination is an address or a token that a member pastes.
import type { z } from "zod";
import { SECOND } from "@/lib/platform/clock";
import { deriveToken } from "@/lib/platform/secrets";
import type { Channel, Form, Limits, MessageResult, Transport } from "./channel";
import type { Content, Site } from "./content";
import { judge, postJson, silence, type Answer, type Post, type Reading } from "./post-json";

/** `lean` is only titles and links, for when `full` is refused. */
interface Bodies<Body> {
  full: Body;
  lean: Body;
}

interface Hook<Fields extends z.ZodObject, Secret, Body> {
  id: string;
  /** As the subject of a sentence about its answer. */
  service: string;
  form: Pick<Form<Fields>, "fields" | "lookUp"> & {
    secret(values: z.output<Fields>): Secret;
    renew?(secret: Secret): { secret: Secret; shown: string };
  };
  /** `target` tells it from every other destination, and `lane` is what it shares limits with. Both are kept hashed. */
  identify(secret: Secret): { target: string; lane: string; label: string };
  limits: Limits;
  projectsPerMessage: number;
  complete?: boolean;
  /** Anyone may host it, behind a proxy that answers 404 while it is being deployed. */
  selfHosted?: boolean;
  /** The receiver drops repeats by the message's id. */
  deduplicatesFor?: number;
  render(content: Content, site: Site): Bodies<Body>;
  request(body: Body, secret: Secret, messageId: string): Post;
  read?(answer: Answer, secret: Secret): Reading & { movedTo?: Secret };
}

export function defineHook<Fields extends z.ZodObject, Secret, Body>(
  hook: Hook<Fields, Secret, Body>,
): Channel<Bodies<Body>> {
  const { id, service, limits, projectsPerMessage, complete, deduplicatesFor = 0 } = hook;
  const { secret: secretOf, ...form } = hook.form;

  function addressed(secret: Secret) {
    const { target, lane, label } = hook.identify(secret);
    const hashed = (text: string) => deriveToken(`${id}:${text}`).slice(0, 32);
    return { target: hashed(`target:${target}`), lane: hashed(`lane:${lane}`), label, secret };
  }

  async function deliver(
    [body, ...plainer]: Body[],
    secret: Secret,
    messageId: string,
    mayMove = true,
  ): Promise<MessageResult> {
    let answer;
    try {
      answer = await postJson(hook.request(body!, secret, messageId));
    } catch (error) {
      return { kind: "deferred", reason: silence(service, error) };
    }
    const { movedTo, ...reading } = hook.read?.(answer, secret) ?? {};
    if (movedTo && mayMove)
      return {
        ...(await deliver([body!, ...plainer], movedTo, messageId, false)),
        moved: addressed(movedTo),
      };
    const result = judge(service, answer, reading, hook.selfHosted);
    if (result.kind !== "bad_content") return result;
    return plainer.length ? deliver(plainer, secret, messageId, mayMove) : { ...result, kind: "failed" };
  }

  // Each destination has a host of its own, so no answer and no silence pauses the whole transport.
  const transport: Transport<Bodies<Body>> = {
    id,
    batchSize: 1,
    concurrency: 200,
    requestsPerSecond: Infinity,
    deduplicatesFor,
    async send({ templates, messages }) {
      const message = messages[0]!;
      const { full, lean } = templates[message.template]!;
      const messageId = `msg_${message.id}`;
      const result = await deliver([full, lean], message.secret as Secret, messageId);
      return {
        kind: "answered",
        results: [{ ...result, ...(deduplicatesFor && { providerId: messageId }) }],
      };
    },
  };

  return {
    id,
    form: { ...form, read: (values) => addressed(secretOf(values as z.output<Fields>)) },
    limits,
    chat: { projectsPerMessage, complete, spacing: 1.1 * SECOND, retriesApart: deduplicatesFor > 0 },
    render: async (content, site) => hook.render(content, site),
    transport: () => transport,
  };
}

/** What `make` gives for the largest limit, in characters, at which its JSON has at most this many bytes. */
export function withinBytes<Made>(bytes: number, make: (limit: number) => Made) {
  for (let limit = Math.min(bytes, 4000); ; limit = Math.floor(limit * 0.8)) {
    const made = make(limit);
    if (Buffer.byteLength(JSON.stringify(made)) <= bytes || limit < 100) return made;
  }
}
