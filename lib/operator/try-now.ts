import { z } from "zod";
import { requireOperator } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { channels } from "@/lib/channels";
import { ALL_SENDING } from "@/lib/delivery/all-sending";
import { resumeSending } from "@/lib/delivery/pause-sending";
import { transportOf } from "@/lib/delivery/send-due";
import { invalidField } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { startScanning, startEveryChannel } from "@/lib/scheduling/start-work";
import { sources } from "@/lib/sources";

export const tryNowRequest = z
  .object({ provider: z.string().max(100).describe("The `provider` of a pause.") })
  .meta({ example: { provider: "resend" } });

const isWay = (provider: string) => sources.some(({ ways }) => ways.includes(provider));

/** Never a source's rate limit: GitHub bans those who go on asking. */
export const canTryNow = (provider: string) =>
  provider === ALL_SENDING ||
  isWay(provider) ||
  channels.some((channel) => transportOf(channel)?.id === provider);

/** Ends a pause early. If its cause is still there, the next request begins another. */
export async function tryNow(actor: Actor, input: unknown) {
  requireOperator(actor);
  const { provider } = validate(tryNowRequest, input);
  if (!canTryNow(provider)) throw invalidField("provider", "This pause cannot be ended early.");

  const later = { gt: now() };
  if (provider === ALL_SENDING) await resumeSending();
  await db().provider.updateMany({
    where: { id: provider, pausedUntil: later },
    data: { pausedUntil: now() },
  });
  await db().batch.updateMany({
    where: { transport: provider, leaseToken: null, dueAt: later },
    data: { dueAt: now() },
  });
  if (isWay(provider)) startScanning();
  else startEveryChannel();
}
