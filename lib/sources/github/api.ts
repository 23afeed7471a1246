import { fromNow, msUntil, SECOND } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { MEGABYTE, request, type Reply } from "@/lib/platform/http";
import { readRetryAfter } from "@/lib/platform/retry-after";
import type { Budget, Meter } from "../source";

const REST_CHECK = { points: 1, ms: 300 };

export const budgets = {
  graphql: {
    id: "github:graphql",
    quota: 5000,
    msPerMinute: 60 * SECOND,
    typicalCheck: { points: 0.02, ms: 20 },
  },
  rest: { id: "github:rest", quota: 5000, msPerMinute: 90 * SECOND, typicalCheck: REST_CHECK },
  anonymous: { id: "github:anonymous", quota: 60, msPerMinute: 90 * SECOND, typicalCheck: REST_CHECK },
} satisfies Record<string, Budget>;

/** The ways of asking that can stop working and be set aside. */
export const ways = { token: "github:use-token", graphql: "github:use-graphql" };

export class Postponed extends Error {
  constructor(readonly until: Date) {
    super("GitHub's rate limit is reached.");
  }
}

/** This way of asking is refused, and a plainer one may work. */
export class Refused extends Error {}

interface Call {
  url: string;
  etag?: string;
  graphql?: { query: string; variables: object; points: number };
}

/** One request within a budget. Rate limits and a bad token throw; any other reply is the caller's. */
export async function ask(budget: Budget, meter: Meter, { url, etag, graphql }: Call) {
  const closedUntil = await meter.closedUntil(budget);
  if (closedUntil) throw new Postponed(closedUntil);

  const token = budget === budgets.anonymous ? undefined : config().GITHUB_TOKEN;
  const startedAt = Date.now();
  let reply: Reply | undefined;
  try {
    reply = await request(url, {
      headers: {
        accept: "application/vnd.github+json",
        "x-github-api-version": "2022-11-28",
        ...(token && { authorization: `Bearer ${token}` }),
        ...(etag && { "if-none-match": etag }),
        ...(graphql && { "content-type": "application/json" }),
      },
      ...(graphql && {
        method: "POST",
        body: JSON.stringify({ query: graphql.query, variables: graphql.variables }),
      }),
      // GitHub itself gives up after 10 s.
      timeout: 15 * SECOND,
      maxBytes: 32 * MEGABYTE,
    });
  } finally {
    const free = !reply || (reply.status === 304 && token);
    await meter.spend(budget, {
      points: free ? 0 : (graphql?.points ?? 1),
      ms: Date.now() - startedAt,
      served: !!reply && reply.status < 400 && !(graphql && saysRateLimited(reply)),
      quota: reply && quotaOf(reply),
    });
  }

  if (isRateLimited(reply, !!graphql)) throw new Postponed(await pause(budget, meter, reply));
  if (reply.status === 401 && token) {
    await meter.setAside(
      ways.token,
      "GitHub refuses GITHUB_TOKEN, so checks are anonymous. Set a valid token.",
    );
    throw new Refused("GitHub refuses the token.");
  }
  return reply;
}

function quotaOf({ headers }: Reply) {
  const [size, left, reset] = ["limit", "remaining", "reset"].map((name) =>
    parseInt(headers.get(`x-ratelimit-${name}`) ?? ""),
  ) as [number, number, number];
  return Number.isNaN(size + left + reset) ? undefined : { size, left, resetAt: new Date(reset * SECOND) };
}

/** What an error reply says in its own words. Data is never searched: release notes may say anything. */
export function errorText(reply: Reply) {
  if (reply.status === 200 && !reply.text.includes('"errors"')) return "";
  try {
    const body = JSON.parse(reply.text) as {
      message?: string;
      errors?: { type?: string; message?: string }[];
    };
    return [body.message, ...(body.errors ?? []).flatMap((error) => [error.type, error.message])]
      .join("\n")
      .trim();
  } catch {
    return "";
  }
}

// An error about one repository quotes its name, which can hold no space and no line break.
const saysRateLimited = (reply: Reply) =>
  /rate limit|abuse detection|^RATE_LIMIT(ED)?$/im.test(errorText(reply));

function isRateLimited(reply: Reply, graphql: boolean) {
  if (reply.status === 200) return graphql && saysRateLimited(reply);
  if (reply.status !== 403) return reply.status === 429;
  return reply.headers.has("retry-after") || quotaOf(reply)?.left === 0 || saysRateLimited(reply);
}

async function pause(budget: Budget, meter: Meter, reply: Reply) {
  const retryAfter = readRetryAfter(reply.headers.get("retry-after"));
  const quota = quotaOf(reply);
  // GraphQL can report its hourly limit while a few points are left.
  const hourly = quota?.left === 0 || (reply.status === 200 && !/secondary/i.test(errorText(reply)));
  const wait = retryAfter ?? (hourly && quota ? msUntil(quota.resetAt) : undefined);
  const until = wait === undefined ? undefined : fromNow(Math.max(wait, SECOND));
  if (hourly) return meter.pause(budget, "GitHub's hourly rate limit is spent.", until);

  // A secondary limit counts a token's REST and GraphQL requests together.
  const affected = budget === budgets.anonymous ? [budget] : [budgets.graphql, budgets.rest];
  const ends = await Promise.all(
    affected.map((each) => meter.pause(each, "GitHub asks us to slow down.", until)),
  );
  return ends[0]!;
}
