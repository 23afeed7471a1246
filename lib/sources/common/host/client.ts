import { buffer } from "node:stream/consumers";
import type { z } from "zod";
import { messageOf } from "@/lib/errors";
import { MINUTE, msSince, now } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { HttpFailure, MEGABYTE, openRequest } from "@/lib/platform/http";
import { keepPace, PATIENCE, retryTime, unavailable } from "../requests";
import type { Budget, Meter, Setback } from "../../source";

const MAX_BYTES = 10 * MEGABYTE;
/** Or a hundred slow pages would hold a lane, and the tick, for over an hour. */
const ALL_WITHIN = 3 * MINUTE;

/** Ends the work on one project. */
class Stopped extends Error {
  constructor(readonly setback: Setback) {
    super(setback.kind);
  }
}

export const failing = (reason: string) => new Stopped(unavailable("failing", reason));
export const missingFrom = (place: string) =>
  new Stopped(unavailable("gone", `It is not on ${place}, or not public.`));
export const refused = (reason: string) => new Stopped({ ...unavailable("failing", reason), refused: true });

export function nullIfGone(error: unknown) {
  if (error instanceof Stopped && error.setback.kind === "unavailable" && error.setback.health === "gone")
    return null;
  throw error;
}

export const setbackOf = (error: unknown) =>
  error instanceof Stopped ? error.setback : unavailable("failing", messageOf(error));

export interface Asking {
  /** Only the origin of this address, which the operator chose, may be private. */
  trusted?: string;
  method?: "HEAD";
  headers?: Record<string, string | undefined>;
}

interface HostReply {
  status: number;
  headers: Pick<Headers, "get">;
  redirected: boolean;
  bytes: Buffer;
}

/** The requests of one batch to one host. No error of it holds a path, which may be a secret. */
export function hostClient(place: string, budget: Budget, meter: Meter) {
  const startedAt = now();
  const spend = { points: 0, ms: 0, served: false };
  const state: { timeouts: number; paused?: Promise<Date> } = { timeouts: 0 };
  const pause = (reason: string, until?: Date) => (state.paused ??= meter.pause(budget, reason, until));

  async function exchange(url: string, { trusted, method, headers = {} }: Asking): Promise<HostReply> {
    const { body, discard, ...reply } = await openRequest(url, {
      method,
      headers: Object.fromEntries(
        Object.entries(headers).filter((each): each is [string, string] => !!each[1]),
      ),
      untrusted: !trusted || new URL(trusted).origin !== new URL(url).origin,
      timeout: PATIENCE,
      bodyTimeout: MINUTE / 2,
      maxBytes: MAX_BYTES,
    });
    return { ...reply, bytes: await buffer(body).finally(discard) };
  }

  /** Any reply but a 429, which pauses the host. */
  async function send(url: string, asking: Asking) {
    if (state.paused) throw new Stopped({ kind: "postponed", until: await state.paused });
    if (msSince(startedAt) > ALL_WITHIN)
      throw failing(`${place} took over ${ALL_WITHIN / MINUTE} minutes to answer in full.`);
    await keepPace(budget.id, config().HOST_REQUESTS_PER_SECOND);
    const askedAt = now();
    const reply = await exchange(url, asking).catch((error: unknown) => {
      if (error instanceof HttpFailure && error.kind === "timeout") state.timeouts++;
      throw error instanceof HttpFailure && error.kind === "private" ? refused(error.message) : error;
    });
    spend.points++;
    spend.ms += msSince(askedAt);
    spend.served ||= reply.status < 400;
    if (reply.status !== 429) return reply;
    const until = await pause(`${place} asks us to slow down.`, retryTime(reply.headers.get("retry-after")));
    throw new Stopped({ kind: "postponed", until });
  }

  /** Lets a 200 or a 304 through. What needs a login answers as missing. */
  function accept(reply: HostReply) {
    const { status } = reply;
    if (status === 200 || status === 304) return reply;
    if ([401, 404, 410].includes(status)) throw missingFrom(place);
    if (status === 451) throw new Stopped(unavailable("blocked", `${place} has blocked access to it.`));
    throw failing(`${place} answered ${status}.`);
  }

  function json<Schema extends z.ZodType>(reply: HostReply, schema: Schema): z.output<Schema> {
    const { bytes } = accept(reply);
    try {
      return schema.parse(JSON.parse(bytes.toString()));
    } catch {
      throw failing(`${place}'s reply could not be read.`);
    }
  }

  return { place, startedAt, spend, state, pause, send, accept, json };
}

export type HostClient = ReturnType<typeof hostClient>;

/** The address of the next page, as a `Link` header gives it. */
export const nextLink = ({ headers }: HostReply) =>
  /<([^<>]*)>[^<]*\brel="?next\b/.exec(headers.get("link") ?? "")?.[1];
