import type { Actor } from "@/lib/accounts/actor";
import type { Pace } from "@/lib/calendar/pace-schema";
import { AppError } from "@/lib/errors";
import { setPace } from "@/lib/pace/set-pace";
import { msSince, now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { sampleRelease } from "@/lib/projects/sample-release";
import { isUnlisted, shownName } from "@/lib/sources";
import type { Rule } from "@/lib/rules/schema";
import { activate, withParties } from "./activate";
import { inboxThrottleKey } from "./request-confirmation";
import { toProject } from "./subject";
import { CONFIRM_WITHIN, isSameBrowser, lookUpHash, unsubscribeToken } from "./tokens";

export async function findConfirmation(token: unknown) {
  const confirmation = await db().confirmation.findUnique({
    where: { tokenHash: lookUpHash(token) },
    include: { subscription: withParties },
  });
  const expired = confirmation && !confirmation.used && msSince(confirmation.createdAt) > CONFIRM_WITHIN;
  if (!confirmation || expired) throw new AppError("token_not_found");
  return { ...confirmation, subscription: toProject(confirmation.subscription) };
}

export const sampleKey = (projectId: number, tag: string) => `sample:${projectId}:${tag}`;

/** What the confirm page shows. It changes nothing. */
export async function viewConfirmation(token: unknown, browser: string | undefined) {
  const { subscription, used, rule, pace, browserHash } = await findConfirmation(token);
  const { project, destination } = subscription;
  const release = used ? await sampleRelease(project) : null;
  const sampleSent =
    release &&
    (await db().delivery.count({
      where: { destinationId: destination.id, key: sampleKey(project.id, release.tag) },
    }));
  return {
    email: destination.target,
    project: { source: project.source, name: shownName(project), url: project.url },
    hasPage: !isUnlisted(project),
    rule: (used ? subscription.rule : rule) as Rule,
    /** The one asked for, or else the one that the address has. */
    pace: ((!used && pace) || destination.pace) as Pace,
    choosesPace: pace !== null,
    confirmed: used,
    /** Confirming changes the rule of a subscription that is active already. */
    changesRule: !used && subscription.status === "active",
    askedInThisBrowser: isSameBrowser(browser, browserHash),
    sample: release && { tag: release.tag, requested: !!sampleSent },
    unsubscribeToken: used ? unsubscribeToken(subscription.id, destination.target) : null,
  };
}

/** Holding the token is the authority. A repeat succeeds and changes nothing. */
export async function confirm(actor: Actor, token: unknown) {
  const { subscription, tokenHash, used, rule, pace } = await findConfirmation(token);
  if (used) return;
  // First, as the link is spent below and a failure after that could not be made good.
  if (pace) await setPace(subscription.destinationId, pace as Pace);
  await activate(actor, subscription, rule as Rule, async (tx) => {
    const { count } = await tx.confirmation.updateMany({
      where: { tokenHash, used: false },
      data: { used: true },
    });
    return count > 0;
  });
  await restoreAllowance(subscription.destination.target);
}

/** The address answers its mail, so it is not being flooded. */
export async function restoreAllowance(email: string) {
  await db().$executeRaw`
    WITH inbox AS (DELETE FROM "Throttle" WHERE key = ${inboxThrottleKey(email)})
    UPDATE "Address" SET "allowanceFullAt" = ${now()} WHERE email = ${email}`;
}
