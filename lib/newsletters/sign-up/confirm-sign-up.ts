import type { Actor } from "@/lib/accounts/actor";
import { ago, now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import type { Rule } from "@/lib/rules/schema";
import { activate, withParties } from "@/lib/subscriptions/activate";
import { restoreAllowance } from "@/lib/subscriptions/confirm";
import { CONFIRM_WITHIN, isSameBrowser, lookUpHash } from "@/lib/subscriptions/tokens";
import { readerToken } from "../readers/token";

/** The request that a token from outside names, or null when it is no sign-up's. */
export const findSignUp = async (token: unknown) =>
  db().readerRequest.findFirst({
    where: { tokenHash: lookUpHash(token), createdAt: { gte: ago(CONFIRM_WITHIN) } },
    include: { topic: true, destination: true, project: true },
  });

type SignUp = NonNullable<Awaited<ReturnType<typeof findSignUp>>>;

/** What the confirm page shows, or null. It changes nothing, and holds nothing that the asker typed. */
export async function viewSignUp(token: unknown, browser: string | undefined) {
  const request = await findSignUp(token);
  if (!request) return null;
  const { topic, topicId, destination, destinationId, project, used, browserHash } = request;
  const reader =
    used && (await db().reader.findFirst({ where: { destinationId, topicId, status: "active" } }));
  if (used && !reader) return null;
  return {
    email: destination.target,
    topic: { id: topicId, name: topic.name, archive: topic.archive },
    project: project?.name,
    askedInThisBrowser: isSameBrowser(browser, browserHash),
    /** Null until it is confirmed. */
    unsubscribeToken: reader ? readerToken(reader) : null,
  };
}

/** A subscription that they have already keeps its rule, and one that they ended after asking stays ended. */
async function followReleases(actor: Actor, { destinationId, createdAt }: SignUp, projectId: number) {
  await db().subscription.createMany({
    data: { destinationId, projectId, status: "pending" },
    skipDuplicates: true,
  });
  const where = { destinationId_projectId: { destinationId, projectId } };
  const subscription = await db().subscription.findUniqueOrThrow({ where, ...withParties });
  const { status, endedAt, rule } = subscription;
  if (status === "active" || status === "paused" || (endedAt && endedAt > createdAt)) return;
  await activate(actor, subscription, rule as Rule, async () => true);
}

/** The address's own word, and so the one thing that lifts its unsubscribe. A repeat changes nothing. */
export async function confirmSignUp(actor: Actor, request: SignUp) {
  const { tokenHash, used, topicId, destinationId, destination, name, projectId } = request;
  if (used) return;
  // First, so that a failure leaves the link to be used again.
  if (projectId) await followReleases(actor, request, projectId);
  await db().$executeRaw`
    WITH request AS (UPDATE "ReaderRequest" SET used = true, name = NULL WHERE "tokenHash" = ${tokenHash} AND NOT used RETURNING 1)
    INSERT INTO "Reader" AS reader ("topicId", "destinationId", email, status, fields, "createdAt")
    SELECT ${topicId}, ${destinationId}, ${destination.target}, 'active', ${JSON.stringify(name ? { name } : {})}::jsonb, ${now()} FROM request
    ON CONFLICT ("destinationId", "topicId") DO UPDATE
      SET status = 'active', fields = reader.fields || excluded.fields, "endedAt" = NULL, "endedByPostId" = NULL, "removedAt" = NULL`;
  await restoreAllowance(destination.target);
}
