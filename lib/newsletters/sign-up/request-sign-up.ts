import { randomUUID } from "node:crypto";
import { z } from "zod";
import { throttleActor, type Actor } from "@/lib/accounts/actor";
import { nameOrEmpty } from "@/lib/accounts/name";
import { ownDestination } from "@/lib/destinations/own-destination";
import { AppError } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { HOUR, now } from "@/lib/platform/clock";
import { db, sql } from "@/lib/platform/db";
import { hashToken } from "@/lib/platform/secrets";
import { allow, spendOne } from "@/lib/platform/throttle";
import { startSending } from "@/lib/scheduling/start-work";
import { emailAddress } from "@/lib/subscriptions/email-address";
import {
  INBOX_REQUESTS,
  inboxThrottleKey,
  REQUESTS_PER_CLIENT,
  UNANSWERED_MAILS,
} from "@/lib/subscriptions/request-confirmation";
import { confirmToken } from "@/lib/subscriptions/tokens";
import { viewPublicTopic } from "../topics/public-topic";

const MAILS_PER_TOPIC = { count: 3, per: HOUR };

const signUpForm = z.object({
  email: emailAddress,
  name: nameOrEmpty.optional(),
  /** A ticked box. */
  releases: z.string().optional(),
});

/**
 * The public form. It mails a confirmation link within the throttles, changes nothing else, and answers alike whatever
 * is known of the address. `browser` is the value of a cookie in the browser that asks.
 */
export async function requestSignUp(actor: Actor, topicId: number, input: unknown, browser?: string) {
  const topic = await viewPublicTopic(topicId);
  if (!topic.signUp) throw new AppError("not_found");
  const { email, name, releases } = validate(signUpForm, input);
  await throttleActor(actor, "subscribe", REQUESTS_PER_CLIENT);
  const mayMail =
    (await allow(`sign-up:${topicId}:${email}`, MAILS_PER_TOPIC)) &&
    (await allow(inboxThrottleKey(email), INBOX_REQUESTS));
  if (!mayMail) return { email };

  await db().$transaction(async (tx) => {
    const destinationId = await ownDestination(tx, email);
    const spend = spendOne(sql`"allowanceFullAt"`, UNANSWERED_MAILS);
    const spent = await tx.$executeRaw`
      UPDATE "Address" SET "allowanceFullAt" = ${spend.fullAt} WHERE email = ${email} AND ${spend.allowed}`;
    if (!spent) return;
    const [key, createdAt] = [`signUp:${randomUUID()}`, now()];
    await tx.readerRequest.create({
      data: {
        topicId,
        destinationId,
        createdAt,
        deliveryKey: key,
        name: name || null,
        tokenHash: hashToken(confirmToken(key)),
        projectId: releases ? topic.project?.id : null,
        browserHash: browser ? hashToken(browser) : null,
      },
    });
    await tx.delivery.create({
      data: {
        destinationId,
        key,
        channel: "email",
        kind: "signUp",
        urgent: true,
        dueAt: createdAt,
        createdAt,
      },
    });
  });
  startSending();
  return { email };
}
