import { Resend, type ErrorResponse } from "resend";
import { HOUR, SECOND } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { readRetryAfter } from "@/lib/platform/retry-after";
import type { MessageResult, Outcome, Transport } from "../channel";
import type { MailTemplate } from "./mail";
import { encodeBatch } from "./resend-body";

const TIMEOUT = 20 * SECOND;

interface BatchReply {
  data?: { id: string }[];
  errors?: { index: number; message: string }[];
}

export const resend: Transport<MailTemplate> = {
  id: "resend",
  batchSize: 100,
  concurrency: 8,
  // The lowest default that Resend has documented. The first reply names the real one.
  requestsPerSecond: 2,
  // Resend keeps a key for 24 hours.
  deduplicatesFor: 23 * HOUR,

  async send(parcel, idempotencyKey) {
    const client = new Resend(config().RESEND_API_KEY, { baseUrl: config().RESEND_BASE_URL });
    const { data, error, headers } = await client.fetchRequest<BatchReply>("/emails/batch", {
      method: "POST",
      headers: {
        authorization: `Bearer ${client.key}`,
        "user-agent": client.userAgent,
        "content-type": "application/json",
        "idempotency-key": idempotencyKey,
        "x-batch-validation": "permissive",
      },
      body: encodeBatch(parcel),
      // Otherwise `fetch` keeps a second copy of the body, to send on.
      redirect: "error",
      signal: AbortSignal.timeout(TIMEOUT),
    });
    const limit = Number(headers?.["ratelimit-limit"]) || undefined;
    const count = parcel.messages.length;
    if (error)
      return {
        ...outcomeOfError(error, readRetryAfter(headers?.["retry-after"]), count),
        requestsPerSecond: limit,
      };
    return { ...outcomeOfReply(data, count), requestsPerSecond: limit ?? Infinity };
  },
};

// A wrong sender is the operator's to mend, and must not cost anyone their mail.
const blamesSender = (message: string) =>
  /[`'"]from[`'"]|from (field|address)|domain is not verified/i.test(message);

const refusedSetup = (message: string): Outcome => ({
  kind: "refused",
  cause: "setup",
  reason: `Resend refuses to send: ${message} Check RESEND_API_KEY and EMAIL_FROM.`,
});

function outcomeOfReply(reply: BatchReply, count: number): Outcome {
  const errors = new Map(reply.errors?.map(({ index, message }) => [index, message]));
  const [firstError] = errors.values();
  if (errors.size === count && blamesSender(firstError!)) return refusedSetup(firstError!);
  if (!reply.data && errors.size < count)
    return { kind: "unknown", reason: "Resend's reply could not be read." };

  // Only accepted mails are listed, so their positions shift.
  const ids = (reply.data ?? []).flatMap((accepted) => accepted?.id ?? []);
  const results = Array.from({ length: count }, (_, index): MessageResult => {
    const reason = errors.get(index);
    return reason === undefined
      ? { kind: "sent", providerId: ids.shift() ?? null }
      : { kind: "failed", reason };
  });
  return { kind: "answered", results };
}

function outcomeOfError(
  { statusCode, name, message }: ErrorResponse,
  retryAfter: number | undefined,
  count: number,
): Outcome {
  // The key was used before, so the first request under it was taken.
  if (name === "invalid_idempotent_request") {
    return {
      kind: "answered",
      results: Array.from({ length: count }, () => ({ kind: "sent", providerId: null })),
    };
  }
  const reason = `Resend answered ${statusCode ?? "nothing"}: ${message}`;
  if (statusCode === 429) {
    return {
      kind: "refused",
      cause: /quota/.test(name) ? "quota" : "busy",
      reason,
      retryAfter,
    };
  }
  if (!statusCode || statusCode >= 500 || statusCode === 408 || statusCode === 409)
    return { kind: "unknown", reason };
  const aboutTheMail =
    [400, 413, 422].includes(statusCode) && !blamesSender(message) && !/api.key/i.test(name + message);
  // The trial sender reaches only the account's owner, whose own mail must still go.
  return aboutTheMail || /only send testing emails/i.test(message)
    ? { kind: "rejected", reason }
    : refusedSetup(message);
}
