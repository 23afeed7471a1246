import { randomUUID } from "node:crypto";
import type { Pace } from "@/lib/calendar/pace-schema";
import type { Channel } from "@/lib/channels/channel";
import { paceOfSubscription } from "@/lib/pace/plan";
import { fromNow, now } from "@/lib/platform/clock";
import { db, sql, type DeliveryKind, type DigestKind } from "@/lib/platform/db";
import { newLease, skipLocked } from "@/lib/platform/leases";
import { runsOfDelivery, type StackRun } from "@/lib/stacks/news/runs";
import { signUpOfDelivery, withConsent } from "./consent";
import { fullLanes } from "./lanes";
import { QUEUES } from "./queues";
import { projectOfNews, siblings } from "./together";

export interface Gathered {
  id: string;
  key: string;
  kind: DeliveryKind;
  eventId: number | null;
  subscriptionId: number;
  /** Set where the subscription is to a stack. */
  stackId: number | null;
  projectId: number;
  /** Where its rule says that the notes are. */
  repository: string | null;
  /** The versions of its project that the destination's stacks run. */
  runs: StackRun[] | null;
  /** For a confirmation. */
  projectName: string | null;
  destinationId: number;
  target: string;
  lane: string | null;
  /** Encrypted, in base64. */
  secret: string | null;
  refusal: string | null;
  digest: DigestKind | null;
  /** For news that a pace or a cooling-off has kept waiting. Times are in milliseconds. */
  plan: { at: number; readyAt: number; coolsUntil: number | null; timeZone: string } | null;
  /** For news to a destination with quiet hours. It is `named` if an attempt gave it an id that the receiver may know. */
  quiet: { pace: Pace; named: boolean } | null;
  /** For a post. It is `held` while it is paused, or while its topic may not send. */
  reader: { id: number; postId: number; fields: Record<string, string>; held: boolean } | null;
}

/** What a sign-up's mail asks to confirm. */
const signUpName = sql`
  SELECT concat_ws(' and the releases of ',
    (SELECT name FROM "Topic" WHERE id = request."topicId"), (SELECT name FROM "Project" WHERE id = request."projectId"))
  FROM ${signUpOfDelivery}`;

/** A `destination`'s credential. */
const secretOfDestination = sql`
  COALESCE(destination.secret, (SELECT secret FROM "ChatInstall" WHERE id = destination."installId"))`;

const planOfDelivery = sql`CASE WHEN "plannedAt" IS NOT NULL THEN json_build_object(
  'at', date_part('epoch', "plannedAt") * 1000, 'coolsUntil', date_part('epoch', "coolsUntil") * 1000,
  'readyAt', date_part('epoch', GREATEST(delivery."createdAt", "coolsUntil")) * 1000,
  'timeZone', COALESCE(${paceOfSubscription}->>'timeZone', 'UTC')) END`;

const quietOfDelivery = sql`CASE WHEN kind = 'event' AND NOT pressing AND destination.pace->'quiet' IS NOT NULL
  THEN json_build_object('pace', destination.pace, 'named', "providerId" IS NOT NULL) END`;

/** Puts off what a chat destination is owed beyond the message just `taken`. */
const spaceOut = (spacing: number) => sql`, spaced AS (
  UPDATE "Delivery" SET "dueAt" = ${fromNow(spacing)}
  WHERE "destinationId" = ANY(ARRAY(SELECT "destinationId" FROM taken)) AND "workspaceId" IS NOT NULL
    AND status = 'queued' AND "dueAt" < ${fromNow(spacing)} AND id NOT IN (SELECT id FROM taken))`;

/**
 * Takes the most pressing due deliveries into a new, leased Batch. The lock is on their destinations,
 * so that news which is due together is never split between two workers.
 *
 * A large send arrives before the statistics know of it, so each step is written to have one sensible plan.
 * The first limit is hidden from the planner, which would sort the whole queue if it expected fewer rows than that.
 */
export async function gather(
  channel: Channel,
  transport: string,
  room: { size: number; urgentOnly: boolean },
) {
  const batch = { id: randomUUID(), attempts: 0, ...newLease() };
  const full = fullLanes(channel);
  const [row] = await db().$queryRaw<{ deliveries: string | null }[]>`
    WITH head AS MATERIALIZED (
      SELECT due.* FROM ${QUEUES}, LATERAL (
        SELECT delivery.id, kind, digest, "subscriptionId", "destinationId", "batchLimit", "providerId", urgent, yields, "dueAt"
        FROM "Delivery" delivery JOIN "Destination" destination ON destination.id = "destinationId"
        WHERE delivery.channel = ${channel.id} AND urgent = queue.urgent AND yields = queue.yields AND "dueAt" <= ${now()}
          ${full.length ? sql`AND lane <> ALL(${full}::text[])` : sql``}
        ORDER BY "dueAt", delivery.id LIMIT (SELECT ${room.size}::int) ${skipLocked("destination")}
      ) due WHERE queue.urgent >= ${room.urgentOnly} LIMIT ${room.size}
    ), picked AS (
      SELECT * FROM head ORDER BY urgent DESC, yields, "dueAt", id
      LIMIT (SELECT "batchLimit" FROM head ORDER BY urgent DESC, yields, "dueAt", id LIMIT 1)
    ), taken AS (
      UPDATE "Delivery" SET status = 'sealed', "dueAt" = NULL
      WHERE status = 'queued' AND id = ANY(ARRAY(
        SELECT id FROM picked UNION
        SELECT sibling.id FROM picked, LATERAL (${siblings(channel)}) sibling WHERE picked.kind = 'event'
      ))
      RETURNING id, key, kind, "eventId", "postId", "subscriptionId", "destinationId", digest, "plannedAt", "coolsUntil",
        "createdAt", "providerId", pressing
    )${channel.chat ? spaceOut(channel.chat.spacing) : sql``}, batch AS (
      INSERT INTO "Batch" (id, channel, transport, "deliveryIds", "createdAt", "dueAt", "leaseToken")
      SELECT ${batch.id}::uuid, ${channel.id}, ${transport}, array_agg(id), ${now()}, ${batch.dueAt}, ${batch.leaseToken}::uuid
      FROM taken HAVING COUNT(*) > 0
    )
    SELECT json_agg(gathered)::text AS deliveries FROM (
      SELECT delivery.id::text, key, kind, "eventId", "subscriptionId", "stackId", delivery."destinationId", target, lane, refusal,
        COALESCE("projectId", ${projectOfNews}) AS "projectId", ${runsOfDelivery} AS runs,
        to_json(reader) AS reader, subscription.rule->>'repository' AS repository,
        encode(${secretOfDestination}, 'base64') AS secret, digest, ${planOfDelivery} AS plan, ${quietOfDelivery} AS quiet,
        CASE kind WHEN 'signUp' THEN (${signUpName}) ELSE (SELECT COALESCE(title, name) FROM "Project" WHERE id = "projectId" AND kind = 'confirmation') END AS "projectName"
      FROM taken delivery ${withConsent}
      ORDER BY delivery.id
    ) gathered`;
  // As text, since Prisma would walk every value of a JSON column.
  return row?.deliveries ? { batch, deliveries: JSON.parse(row.deliveries) as Gathered[] } : null;
}
