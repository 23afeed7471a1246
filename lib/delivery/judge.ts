// What a provider's answer means for each delivery of a batch.
import type { MessageResult, Outcome } from "@/lib/channels/channel";
import { DAY, fromNow } from "@/lib/platform/clock";
import { log } from "@/lib/platform/log";
import { disableDestinationOf, holdDestinationOf, moveDestinationOf } from "./destination-state";
import type { Sealed } from "./seal";
import { deferred, unanswered, type Verdict } from "./settle";

async function verdictsOn(ids: string[], result: MessageResult): Promise<Verdict[]> {
  if (result.moved) await moveDestinationOf(ids[0]!, result.moved);
  if (result.kind === "deferred") {
    const notBefore = result.retryAfter ? fromNow(Math.min(result.retryAfter, DAY)) : undefined;
    if (notBefore) await holdDestinationOf(ids[0]!, notBefore);
    const verdicts = await deferred(ids, result.reason, notBefore);
    return verdicts.map((verdict) => ({ ...verdict, providerId: result.providerId }));
  }
  if (result.kind === "gone") await disableDestinationOf(ids[0]!, result);
  if (result.kind === "sent")
    return ids.map((id) => ({ id, status: "sent", providerId: result.providerId, attempted: true }));
  log().warn({ deliveries: ids, reason: result.reason }, "A message was refused for good");
  return ids.map((id) => ({ id, status: "failed", lastError: result.reason, attempted: true }));
}

/** Null keeps the batch as it is. `inDoubt` says that an earlier attempt may have gone through. */
export async function judge(
  outcome: Outcome,
  { deliveryIds }: Sealed,
  inDoubt: boolean,
): Promise<Verdict[] | null> {
  if (outcome.kind === "answered") {
    const { results, brokeOff } = outcome;
    const verdicts = deliveryIds.map(async (ids, index): Promise<Verdict[]> => {
      if (results[index]) return verdictsOn(ids, results[index]);
      if (index === results.length && brokeOff?.kind === "unknown") return unanswered(ids, brokeOff.reason);
      return ids.map((id) => ({ id, status: "queued", lastError: brokeOff?.reason }));
    });
    return (await Promise.all(verdicts)).flat();
  }
  if (outcome.kind === "unknown" || (outcome.kind === "refused" && inDoubt)) return null;
  if (outcome.kind === "rejected" && deliveryIds.length === 1) {
    return verdictsOn(deliveryIds[0]!, { kind: "failed", reason: outcome.reason });
  }
  const smallerMayGo = outcome.kind === "rejected" || outcome.cause === "quota";
  const batchLimit = smallerMayGo && deliveryIds.length > 1 ? Math.ceil(deliveryIds.length / 2) : undefined;
  return deliveryIds.flat().map((id) => ({ id, status: "queued", lastError: outcome.reason, batchLimit }));
}
