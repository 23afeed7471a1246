import { randomUUID } from "node:crypto";
import { throttleActor, type Actor } from "@/lib/accounts/actor";
import type { Pace } from "@/lib/calendar/pace-schema";
import { DAY, HOUR, now } from "@/lib/platform/clock";
import { db, prepared, raw, sql, type Sql } from "@/lib/platform/db";
import { hashToken } from "@/lib/platform/secrets";
import { allow, nextUseAt, spendOne } from "@/lib/platform/throttle";
import { currentProject, lookUpProject, type ProjectName } from "@/lib/projects/look-up-project";
import type { Rule } from "@/lib/rules/schema";
import { startSending } from "@/lib/scheduling/start-work";
import { inboxOf } from "./email-address";
import { confirmToken } from "./tokens";

/** Confirmation mails that an address may be sent without answering one. */
export const UNANSWERED_MAILS = { count: 10, per: DAY };
/** The same for all the spellings of one inbox, with room for requests that mail nothing. */
export const INBOX_REQUESTS = { count: 15, per: DAY };
const REPEATS = { count: 2, per: HOUR };
export const REQUESTS_PER_CLIENT = { count: 60, per: HOUR };

export const inboxThrottleKey = (email: string) => `inbox:${inboxOf(email)}`;

interface Request {
  email: string;
  project: ProjectName;
  rule?: Rule;
  pace?: Pace;
  /** The value of a cookie in the browser that asks. */
  browser?: string;
  /** Mail even someone who is subscribed already, who can then confirm a change of rule. */
  evenIfActive: boolean;
}

/** Mails a confirmation link, within the throttles, and says how things stood. Nothing else changes until it is used. */
export async function requestConfirmation(actor: Actor, request: Request) {
  const { email } = request;
  await throttleActor(actor, "subscribe", REQUESTS_PER_CLIENT);
  const { source, name } = request.project;
  // With a key and a project that is known, the whole request is one statement.
  const atOnce =
    actor.kind !== "visitor" &&
    (await queueConfirmation("known", currentProject(source, source.keyOf(name)), request));
  if (atOnce) return { project: atOnce, existed: false, mailed: true };

  const project = await lookUpProject(actor, request.project);
  const byId = sql`FROM "Project" WHERE id = ${project.id}`;
  const mayMail = actor.kind !== "visitor" || (await allow(inboxThrottleKey(email), INBOX_REQUESTS));
  if (mayMail && (await queueConfirmation("new", byId, request)))
    return { project, existed: false, mailed: true };

  const existing = await db().subscription.findFirst({
    where: {
      projectId: project.id,
      destination: { own: true, channel: "email", target: email },
      status: { not: "ended" },
    },
  });
  const mailAgain = existing && mayMail && (existing.status === "pending" || request.evenIfActive);
  const mailed =
    mailAgain &&
    (await allow(`confirm-again:${existing.id}`, REPEATS)) &&
    (await queueConfirmation("again", byId, request));
  return { project, existed: !!existing, mailed: !!mailed };
}

// One statement, which is twice as fast as a transaction. Each step runs only if the one before gave a row.
async function queueConfirmation(
  attempt: "known" | "new" | "again",
  fromProject: Sql,
  { email, project, rule: given, pace, browser }: Request,
) {
  const rule = { ...project.rule, ...given };
  const again = raw(String(attempt === "again"));
  const key = `confirm:${randomUUID()}`;
  const spend = spendOne(sql`address."allowanceFullAt"`, UNANSWERED_MAILS);
  const statement = sql`
    WITH project AS (SELECT id, source, name ${fromProject}), address AS (
      INSERT INTO "Address" AS address (email, "allowanceFullAt") SELECT ${email}, ${nextUseAt(UNANSWERED_MAILS)} FROM project
      WHERE ${again} OR NOT EXISTS (
        SELECT FROM "Destination" destination JOIN "Subscription" ON "destinationId" = destination.id
        WHERE own AND channel = 'email' AND target = ${email} AND "projectId" = project.id AND status <> 'ended')
      ON CONFLICT (email) DO UPDATE SET "allowanceFullAt" = ${spend.fullAt} WHERE ${spend.allowed}
      RETURNING id
    ), destination AS (
      INSERT INTO "Destination" (channel, target, "addressId") SELECT 'email', ${email}, id FROM address
      ON CONFLICT (channel, target) WHERE own DO UPDATE SET "addressId" = excluded."addressId"
      RETURNING id, "workspaceId"
    ), subscription AS (
      INSERT INTO "Subscription" AS subscription ("projectId", "destinationId", status) SELECT project.id, destination.id, 'pending' FROM project, destination
      ON CONFLICT ("destinationId", "projectId") DO UPDATE
        SET status = CASE subscription.status WHEN 'ended' THEN 'pending' ELSE subscription.status END
        WHERE ${again} OR subscription.status = 'ended'
      RETURNING id
    ), confirmation AS (
      INSERT INTO "Confirmation" ("tokenHash", "subscriptionId", rule, pace, "browserHash", "createdAt")
      SELECT ${hashToken(confirmToken(key))}, id, ${JSON.stringify(rule)}::jsonb, ${pace ? JSON.stringify(pace) : null}::jsonb, ${browser ? hashToken(browser) : null}::bytea, ${now()}
      FROM subscription
    ), delivery AS (
      INSERT INTO "Delivery" ("destinationId", "workspaceId", key, channel, kind, "subscriptionId", urgent, "dueAt", "createdAt")
      SELECT destination.id, "workspaceId", ${key}, 'email', 'confirmation', subscription.id, true, ${now()}, ${now()}
      FROM destination, subscription
    )
    SELECT source, name FROM project, subscription`;
  const [queuedFor] = await prepared<{ source: string; name: string }>(`confirmation-${attempt}`, statement);
  if (queuedFor) startSending();
  return queuedFor;
}
