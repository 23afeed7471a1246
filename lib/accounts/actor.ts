import { AppError } from "@/lib/errors";
import { clientAddress } from "@/lib/platform/client-address";
import { config } from "@/lib/platform/config";
import { matchesSecret } from "@/lib/platform/secrets";
import { allow, nextUseAt, type Allowance } from "@/lib/platform/throttle";

/** Who is acting. Ways in identify them; use cases decide what they may do. */
export type Actor = { kind: "operator" } | { kind: "visitor"; clientAddress: string };

export const bearerToken = (headers: Pick<Headers, "get">) =>
  /^Bearer +(.+)$/i.exec(headers.get("authorization") ?? "")?.[1];

export function identify(headers: Pick<Headers, "get">): Actor {
  const key = headers.get("x-api-key") ?? bearerToken(headers);
  if (matchesSecret(key, config().API_KEY)) return { kind: "operator" };
  return { kind: "visitor", clientAddress: clientAddress(headers.get("x-forwarded-for")) };
}

export function requireOperator(actor: Actor) {
  if (actor.kind !== "operator") throw new AppError("unauthorized");
}

/** Tag Whisperer's keyed calls, which OPEN_API opens to all. */
export function requireApiAccess(actor: Actor) {
  if (!config().OPEN_API) requireOperator(actor);
}

export async function throttleVisitor(actor: Actor, action: string, allowance: Allowance) {
  if (actor.kind !== "visitor" || (await allow(`${action}:${actor.clientAddress}`, allowance))) return;
  throw new AppError("rate_limited", { retryAt: nextUseAt(allowance) });
}
