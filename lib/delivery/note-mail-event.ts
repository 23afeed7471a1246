import { Webhook } from "standardwebhooks";
import { z } from "zod";
import { AppError } from "@/lib/errors";
import { countDeliveries } from "@/lib/monitoring/delivery-counts";
import { now } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { db, raw, sql, type DeliveryStatus } from "@/lib/platform/db";
import { metrics } from "@/lib/platform/metrics";
import { emailAddress } from "@/lib/subscriptions/email-address";
import { cancelQueued } from "./cancel-queued";
import { countOutcomes } from "./count-outcomes";

const mailEvent = z.object({
  type: z.string(),
  data: z.object({
    email_id: z.string().max(200),
    to: z.array(z.string()).default([]),
    bounce: z.object({ type: z.string().optional(), message: z.string().optional() }).optional(),
    failed: z.object({ reason: z.string().optional() }).optional(),
  }),
});

/** Events repeat and come out of order, so a status only ever moves along this list. */
const PROGRESS: DeliveryStatus[] = ["sent", "delivered", "failed", "bounced", "complained"];

const STATUS_OF: Record<string, DeliveryStatus | undefined> = {
  "email.delivered": "delivered",
  "email.failed": "failed",
  "email.suppressed": "failed",
  "email.bounced": "bounced",
  "email.complained": "complained",
};

const INTEREST_OF: Record<string, "opened" | "clicked" | undefined> = {
  "email.opened": "opened",
  "email.clicked": "clicked",
};

/** Counts a post's reader once, however often they open it or click in it. */
async function noteInterest(providerId: string, interest: "opened" | "clicked") {
  await db().$executeRaw`
    WITH noted AS (
      UPDATE "Delivery" SET ${raw(interest)} = true
      WHERE "providerId" = ${providerId} AND kind = 'post' AND NOT ${raw(interest)} RETURNING "postId"
    ) ${countOutcomes(sql`SELECT "postId", ${interest}::text, 1 FROM noted`)}`;
}

/** Answers how many deliveries it moved on. */
async function moveOn(providerId: string, status: DeliveryStatus, reason: string | null) {
  const changes = sql`SELECT "postId", was::text, -1 FROM moved UNION ALL SELECT "postId", ${status}::text, 1 FROM moved`;
  const moved = await db().$queryRaw<unknown[]>`
    WITH earlier AS (
      SELECT id, status AS was FROM "Delivery" WHERE "providerId" = ${providerId}
        AND status = ANY(${PROGRESS.slice(0, PROGRESS.indexOf(status))}::"DeliveryStatus"[]) FOR NO KEY UPDATE
    ), moved AS (
      UPDATE "Delivery" SET status = ${status}::"DeliveryStatus", "lastError" = COALESCE(${reason}, "lastError")
      FROM earlier WHERE "Delivery".id = earlier.id RETURNING "postId", was
    ), counted AS (${countOutcomes(changes)}) SELECT 1 FROM moved`;
  return moved.length;
}

function verified(headers: Headers, body: Buffer) {
  const names = ["id", "timestamp", "signature"];
  const given = Object.fromEntries(
    names.map((name) => [`webhook-${name}`, headers.get(`svix-${name}`) ?? ""]),
  );
  try {
    // An unset secret makes the constructor throw.
    return new Webhook(config().RESEND_WEBHOOK_SECRET ?? "").verify(body, given);
  } catch {
    throw new AppError("bad_signature");
  }
}

function reasonToSuppress({ type, data }: z.output<typeof mailEvent>) {
  if (type === "email.complained") return "It marked a mail as spam.";
  if (type === "email.suppressed") return "Resend suppresses it, after a bounce or a complaint.";
  const isSoft = /^(transient|temporary|undetermined)$/i.test(data.bounce?.type ?? "");
  return type === "email.bounced" && !isSoft ? "A mail to it bounced for good." : null;
}

/** Records what Resend says became of a mail. A hard bounce or a complaint ends all mail to the address. */
export async function noteMailEvent(headers: Headers, body: Buffer) {
  const event = mailEvent.safeParse(verified(headers, body)).data;
  const interest = event && INTEREST_OF[event.type];
  if (interest) return noteInterest(event.data.email_id, interest);
  const status = event && STATUS_OF[event.type];
  if (!event || !status) return;
  const { email_id: providerId, to, bounce, failed } = event.data;
  const emails = to.flatMap((address) => emailAddress.safeParse(address).data ?? []);
  const toThem = { destination: { address: { email: { in: emails } } } };

  const suppressedFor = reasonToSuppress(event);
  if (suppressedFor) {
    await db().address.updateMany({
      where: { email: { in: emails }, suppressedAt: null },
      data: { suppressedAt: now(), suppressedFor },
    });
    await cancelQueued(db(), toThem, suppressedFor);
  }

  // Asked first, so that a batch which closes in between is found by the update.
  const stillSending = await db().delivery.count({ where: { ...toThem, status: "sealed" } });
  const reason = (bounce?.message ?? failed?.reason ?? suppressedFor)?.slice(0, 500) ?? null;
  const count = await moveOn(providerId, status, reason);
  metrics().deliveries.inc({ channel: "email", outcome: status }, count);
  await countDeliveries("email", { [status]: count });
  // The event can overtake the reply that gives the mail's id. Resend sends it again.
  if (stillSending && !count && !(await db().delivery.count({ where: { providerId } })))
    throw new AppError("too_early");
}
