import { AppError } from "@/lib/errors";
import { clientAddress } from "@/lib/platform/client-address";
import { config } from "@/lib/platform/config";
import { matchesSecret } from "@/lib/platform/secrets";
import { allow, nextUseAt, type Allowance } from "@/lib/platform/throttle";

export interface UserActor {
  kind: "user";
  userId: number;
  email: string | null;
  isOperator: boolean;
  /** Set when they act through a workspace's API key, which reaches no further. */
  key?: { workspaceId: number };
}

interface Visitor {
  kind: "visitor";
  clientAddress: string;
  /** An address that they have proved, but that may not sign up. They are a stranger to all but lib/senders. */
  recipient?: string;
}

/** Someone in a Slack workspace or Discord server. All of its members share one allowance. */
export interface ChatActor {
  kind: "chat";
  installId: number;
}

/** Who is acting. Ways in identify them; use cases decide what they may do. `operator` is API_KEY. */
export type Actor = { kind: "operator" } | Visitor | UserActor | ChatActor;

type Headers = Pick<globalThis.Headers, "get">;

export const bearerToken = (headers: Headers) =>
  /^Bearer +(.+)$/i.exec(headers.get("authorization") ?? "")?.[1];

export const keyIn = (headers: Headers) => headers.get("x-api-key") ?? bearerToken(headers);

/** The operator's key or a visitor, without the database. `authenticate` also knows users. */
export function identify(headers: Headers): Actor {
  if (matchesSecret(keyIn(headers), config().API_KEY)) return { kind: "operator" };
  return { kind: "visitor", clientAddress: clientAddress(headers.get("x-forwarded-for")) };
}

export const isOperator = (actor: Actor) =>
  actor.kind === "operator" || (actor.kind === "user" && actor.isOperator);

export function requireOperatorKey(actor: Actor) {
  if (actor.kind !== "operator") throw new AppError("unauthorized");
}

/** Tag Whisperer's keyed calls, which OPEN_API opens to all. */
export function requireApiAccess(actor: Actor) {
  if (!config().OPEN_API) requireOperatorKey(actor);
}

/** Spends one use of a visitor's or a user's allowance. Operators have no limit. */
export async function throttleActor(actor: Actor, action: string, allowance: Allowance) {
  if (actor.kind === "operator" || isOperator(actor)) return;
  const who =
    actor.kind === "user"
      ? `user ${actor.userId}`
      : actor.kind === "chat"
        ? `chat ${actor.installId}`
        : actor.clientAddress;
  if (!(await allow(`${action}:${who}`, allowance)))
    throw new AppError("rate_limited", { retryAt: nextUseAt(allowance) });
}
