import { fetch } from "undici";
import { messageOf } from "@/lib/errors";

export const MEGABYTE = 1024 * 1024;

/** The request got no usable reply. The message is fit to show, and holds no address or credential. */
export class HttpFailure extends Error {
  override name = "HttpFailure";

  constructor(
    readonly kind: "timeout" | "too_large" | "unreachable",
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
  method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  headers?: Record<string, string>;
  body?: string;
  /** For the whole exchange, body included. */
  timeout: number;
  /** After decompression. */
  maxBytes: number;
}

/** Every outbound request that no vendor's SDK makes. Any status is a reply; only silence and excess throw. */
export async function request(url: string, { timeout, maxBytes, headers, ...init }: Options) {
  const signal = AbortSignal.timeout(timeout);
  try {
    const response = await fetch(url, { ...init, signal, headers: { "user-agent": "Shipbell", ...headers } });
    const body = await readUpTo(response.body, maxBytes);
    if (!body) throw new HttpFailure("too_large", `The reply is larger than ${maxBytes / MEGABYTE} MB.`);
    return {
      status: response.status,
      headers: response.headers,
      redirected: response.redirected,
      text: body.toString(),
    };
  } catch (error) {
    if (error instanceof HttpFailure) throw error;
    if (signal.aborted) throw new HttpFailure("timeout", `No reply within ${timeout / 1000} s.`);
    const cause = (error as { cause?: { code?: string } }).cause;
    throw new HttpFailure(
      "unreachable",
      `The connection failed (${cause?.code ?? messageOf(cause ?? error)}).`,
    );
  }
}

export type Reply = Awaited<ReturnType<typeof request>>;
