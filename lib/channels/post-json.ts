// One POST to an address that is a secret, and what its status means.
import { text } from "node:stream/consumers";
import { messageOf } from "@/lib/errors";
import { SECOND } from "@/lib/platform/clock";
import { openRequest } from "@/lib/platform/http";
import { readRetryAfter } from "@/lib/platform/retry-after";
import type { MessageResult } from "./channel";

export interface Post {
  url: string;
  /** A string is sent as it is. */
  body: object | string;
  headers?: Record<string, string>;
  /** The operator chose the host, and not a user. */
  trusted?: boolean;
}

export interface Answer {
  status: number;
  headers: { get(name: string): string | null };
  /** Empty if it is huge, endless or cut short, as the status alone says whether a message was taken. */
  text: string;
  json: unknown;
}

/** What a service's reply says beyond its status. */
export interface Reading {
  /** The service's own name for an error. Nothing else of a reply is shown. */
  cause?: string | number;
  /** What to tell the user, if the destination takes no more messages. */
  gone?: string | false;
  /** What to tell the user, if this message must not be tried again. */
  failed?: string | false;
  retryAfter?: number;
}

function parse(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}

/** Throws only when no status came, with a message that holds nothing of the address but its host. */
export async function postJson({ url, body, headers, trusted }: Post): Promise<Answer> {
  const address = new URL(url);
  const login = address.username && decodeURIComponent(`${address.username}:${address.password}`);
  address.username = address.password = "";
  const reply = await openRequest(address.href, {
    method: "POST",
    headers: {
      "content-type": "application/json",
      ...(login && { authorization: `Basic ${Buffer.from(login).toString("base64")}` }),
      ...headers,
    },
    body: typeof body === "string" ? body : JSON.stringify(body),
    timeout: 15 * SECOND,
    bodyTimeout: 2 * SECOND,
    maxBytes: 512 * 1024,
    untrusted: !trusted,
    redirect: "manual",
  });
  const read = await text(reply.body)
    .catch(() => "")
    .finally(reply.discard);
  return { status: reply.status, headers: reply.headers, text: read, json: parse(read) };
}

export const silence = (service: string, error: unknown) => `${service} gave no answer. ${messageOf(error)}`;

const NAMES_A_CAUSE = /^[\w .,:'()-]{1,120}$/;

export const answered = (service: string, status: number, cause?: string | number) =>
  `${service} answered ${status}${NAMES_A_CAUSE.test(String(cause ?? "")) ? ` (${cause})` : ""}.`;

const waitAskedBy = ({ status, headers }: Answer) =>
  readRetryAfter(headers.get("retry-after")) || (status === 429 ? 10 * SECOND : undefined);

/** A `bad_content` may go through in a plainer form. */
export function judge(
  service: string,
  answer: Answer,
  { cause, gone, failed, retryAfter }: Reading,
  selfHosted = false,
): MessageResult | { kind: "bad_content"; reason: string } {
  const { status } = answer;
  const reason = answered(service, status, cause);
  if (gone) return { kind: "gone", reason: `${reason} ${gone}` };
  if (failed) return { kind: "failed", reason: `${reason} ${failed}` };
  if (status < 300) return { kind: "sent", providerId: null };
  if (status < 400) return { kind: "deferred", reason: `${reason} Redirects are not followed.` };
  if (status === 410 || (status === 404 && !selfHosted))
    return { kind: "gone", reason: `${reason} The address is gone.` };
  if ([400, 413, 422].includes(status)) return { kind: "bad_content", reason };
  return { kind: "deferred", reason, retryAfter: retryAfter ?? waitAskedBy(answer) };
}
