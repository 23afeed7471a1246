import { buffer } from "node:stream/consumers";
import { fetch } from "undici";
import { messageOf } from "@/lib/errors";
import { guardedAgent } from "./private-hosts";

export const MEGABYTE = 1024 * 1024;

/** The request got no usable reply. The message is fit to show, and holds no path or credential. */
export class HttpFailure extends Error {
  override name = "HttpFailure";

  constructor(
    readonly kind: "timeout" | "too_large" | "unreachable" | "private",
    message: string,
  ) {
    super(message);
  }
}

/** A body's bytes, or null as soon as they pass the limit. */
export async function readUpTo(body: AsyncIterable<Uint8Array> | null, maxBytes: number) {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > maxBytes) return null;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

interface Options {
  method?: "GET" | "HEAD" | "POST" | "PUT" | "PATCH" | "DELETE";
  headers?: Record<string, string>;
  body?: string;
  /** For the whole exchange, unless the body is given a time of its own. */
  timeout: number;
  /** After decompression. */
  maxBytes: number;
  /** A user chose the address, or a host that a user chose did, so private ones are refused. */
  untrusted?: boolean;
  redirect?: "manual";
}

/** For a reply that is too large to hold. The caller ends with `discard`, whether or not it read the body. */
export async function openRequest(
  url: string,
  { timeout, bodyTimeout, maxBytes, headers, untrusted, ...init }: Options & { bodyTimeout?: number },
) {
  const abort = new AbortController();
  const giveUpAfter = (ms: number) =>
    setTimeout(() => abort.abort(new HttpFailure("timeout", `No reply within ${ms / 1000} s.`)), ms);
  let timer = giveUpAfter(timeout);

  function fail(error: unknown): never {
    clearTimeout(timer);
    if (abort.signal.aborted) throw abort.signal.reason;
    const cause = (error as { cause?: Error & { code?: string } }).cause;
    // By name, because Next.js bundles the class more than once and the agent is shared.
    if (cause?.name === "PrivateHost") throw new HttpFailure("private", cause.message);
    throw new HttpFailure(
      "unreachable",
      `The connection failed (${cause?.code ?? messageOf(cause ?? error)}).`,
    );
  }

  const response = await fetch(url, {
    ...init,
    signal: abort.signal,
    dispatcher: untrusted ? guardedAgent() : undefined,
    headers: { "user-agent": "Shipbell", ...headers },
  }).catch(fail);
  if (bodyTimeout) {
    clearTimeout(timer);
    timer = giveUpAfter(bodyTimeout);
  }

  async function* chunks(): AsyncGenerator<Uint8Array> {
    let size = 0;
    try {
      for await (const chunk of response.body ?? []) {
        size += chunk.length;
        if (size > maxBytes) break;
        yield chunk;
      }
    } catch (error) {
      fail(error);
    }
    if (size > maxBytes)
      throw new HttpFailure("too_large", `The reply is larger than ${maxBytes / MEGABYTE} MB.`);
  }

  return {
    status: response.status,
    headers: response.headers,
    redirected: response.redirected,
    body: chunks(),
    async discard() {
      clearTimeout(timer);
      await response.body?.cancel().catch(() => {});
    },
  };
}

/** Every outbound request that no vendor's SDK makes. Any status is a reply; only silence and excess throw. */
export async function request(url: string, options: Options) {
  const { body, discard, ...reply } = await openRequest(url, options);
  return { ...reply, text: (await buffer(body).finally(discard)).toString() };
}

export type Reply = Awaited<ReturnType<typeof request>>;
