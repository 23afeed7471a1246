import { sql } from "@/lib/platform/db";

export const signUpOfDelivery = sql`"ReaderRequest" request WHERE request."destinationId" = delivery."destinationId" AND "deliveryKey" = delivery.key`;

/** Joined to a `delivery`, gives its `destination`, its `subscription`, and in `consent.refusal` why it must not be sent. */
export const withConsent = sql`
  JOIN "Destination" destination ON destination.id = delivery."destinationId"
  LEFT JOIN "Address" address ON address.id = destination."addressId"
  LEFT JOIN "Subscription" subscription ON subscription.id = delivery."subscriptionId" AND subscription."destinationId" = destination.id
  LEFT JOIN LATERAL (
    SELECT reader.id, post.id AS "postId", reader.fields, post.status = 'cancelled' AS stopped,
      post.status = 'paused' OR (
        SELECT NOT newsletters FROM "Workspace" WHERE id = (SELECT "workspaceId" FROM "Topic" WHERE id = post."topicId")
      ) IS TRUE AS held
    FROM "Post" post JOIN "Reader" reader ON reader."topicId" = post."topicId" AND reader."destinationId" = destination.id
    WHERE post.id = delivery."postId" AND reader.status = 'active' OFFSET 0
  ) reader ON true
  CROSS JOIN LATERAL (SELECT CASE
    WHEN address."suppressedAt" IS NOT NULL THEN address."suppressedFor"
    WHEN destination."disabledFor" IS NOT NULL THEN destination."disabledFor"
    WHEN delivery.kind IN ('signIn', 'verification', 'invitation', 'test', 'postTest', 'postWaiting', 'disabled') THEN NULL
    WHEN delivery.kind = 'signUp' THEN CASE WHEN NOT EXISTS (SELECT FROM ${signUpOfDelivery}) THEN 'No longer asked for.' END
    WHEN reader.id IS NOT NULL THEN CASE WHEN reader.stopped THEN 'The post was cancelled.' END
    WHEN NOT destination.own AND destination."verifiedAt" IS NULL THEN 'The recipient withdrew.'
    WHEN subscription.status = 'active' OR (subscription.status <> 'ended' AND delivery.kind = 'confirmation') THEN NULL
    WHEN subscription.status = 'paused' THEN 'Paused.'
    ELSE 'No longer subscribed.' END AS refusal) consent`;
