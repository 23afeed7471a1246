// The requests of one batch of checks, within a registry's limits.
import { text } from "node:stream/consumers";
import { fromNow, HOUR, MINUTE, msSince, now, SECOND } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { HttpFailure, openRequest } from "@/lib/platform/http";
import type { Get, Registry } from "./registry";
import { keepPace, PATIENCE, retryTime } from "../requests";
import type { Meter } from "../../source";

/** For the whole of a reply that a release can do without. */
const SHORT_PATIENCE = 3 * SECOND;

/** Upstream answered with a status that is of no use. */
export class Refusal extends Error {
  constructor(
    title: string,
    readonly status: number,
    readonly retryAt?: Date,
  ) {
    super(`${title} answered ${status}.`);
  }
}

/** Upstream refuses this server whatever it asks for, and asking on prolongs that. */
export class Blocked extends Refusal {
  constructor(title: string) {
    super(title, 403, fromNow(HOUR));
    this.message = `${title} has blocked this server's address.`;
  }
}

async function awaitTurn({ id, title, limits }: Registry, meter: Meter) {
  if (limits.documented) {
    if (await meter.takeTurn(id, limits.requestsPerSecond, PATIENCE)) return;
    throw new Refusal(title, 429, fromNow(SECOND));
  }
  await keepPace(id, limits.requestsPerSecond);
}

type Reply = Awaited<ReturnType<typeof openRequest>>;

export function createClient(registry: Registry, meter: Meter) {
  const { title, limits } = registry;
  const spend = { points: 0, ms: 0 };
  const times = { timeout: PATIENCE, bodyTimeout: 2 * MINUTE };

  async function ask<T>(
    url: string,
    options: { headers?: Record<string, string>; timeout?: number },
    read: (reply: Reply) => Promise<T>,
  ) {
    await awaitTurn(registry, meter);
    const askedAt = now();
    let reply: Reply | undefined;
    try {
      reply = await openRequest(url, {
        ...(options.timeout ? { timeout: options.timeout } : times),
        // Registries ask for a way to tell whose robot this is.
        headers: { "user-agent": `Shipbell (${config().BASE_URL})`, ...options.headers },
        maxBytes: limits.maxBytes,
      });
      const { status, headers } = reply;
      if (status === 404 || status === 410) return null;
      if (status === 403 && registry.blockNotice?.test(await text(reply.body))) throw new Blocked(title);
      if (status !== 200 && status !== 304)
        throw new Refusal(title, status, retryTime(headers.get("retry-after")));
      return await read(reply).catch((error: unknown) => {
        if (error instanceof HttpFailure || error instanceof Refusal) throw error;
        throw new Error(`${title}'s reply could not be read.`);
      });
    } finally {
      await reply?.discard();
      spend.points++;
      spend.ms += msSince(askedAt);
    }
  }

  const get: Get = (url, read) => ask(url, {}, ({ body }) => read(body));
  const getQuickly: Get = (url, read) => ask(url, { timeout: SHORT_PATIENCE }, ({ body }) => read(body));
  return { spend, ask, get, getQuickly };
}

export type Client = ReturnType<typeof createClient>;
