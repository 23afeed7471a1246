import { hash } from "node:crypto";
import type { Outcome } from "@/lib/channels/channel";
import type { Sealed } from "@/lib/delivery/seal";
import { now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";

export const fingerprint = (template: unknown) => hash("sha1", JSON.stringify(template));

/** Gives each sent message that tells of an enriched release a job that keeps it up to date. A digest stays as sent. */
export async function queueAmendments({ parcel, deliveryIds, digests, runs }: Sealed, outcome: Outcome) {
  if (outcome.kind !== "answered") return;
  for (const [index, result] of outcome.results.entries()) {
    if (result.kind !== "sent" || !result.providerId || digests.includes(index)) continue;
    const shown = fingerprint(parcel.templates[parcel.messages[index]!.template]);
    const begun = {
      providerId: result.providerId,
      sentAt: Date.now(),
      shown,
      reactions: {},
      replied: [],
      setbacks: 0,
    };
    await db().$executeRaw`
      INSERT INTO "Job" (kind, key, "dueAt", cursor)
      SELECT 'amend', MIN(delivery.id)::text, ${now()}, ${JSON.stringify(begun)}::jsonb || jsonb_build_object(
        'destinationId', MIN(delivery."destinationId"), 'eventIds', jsonb_agg(DISTINCT event.id),
        'enrichmentIds', jsonb_agg(DISTINCT enrichment.id) FILTER (WHERE enrichment.id IS NOT NULL),
        'named', COALESCE(jsonb_object_agg(event.id, enrichment.repository) FILTER (WHERE named), '{}'),
        'runs', ${JSON.stringify(runs[index] ?? {})}::jsonb)
      FROM "Delivery" delivery JOIN "Event" event ON event.id = delivery."eventId"
      LEFT JOIN "Subscription" subscription ON subscription.id = "subscriptionId"
      LEFT JOIN LATERAL (
        SELECT id, repository, named FROM "Enrichment" WHERE "releaseId" = event."releaseId" AND event.kind <> 'rebuilt'
          AND (NOT named OR repository = rule->>'repository') ORDER BY named DESC LIMIT 1
      ) enrichment ON true
      WHERE delivery.id = ANY(${deliveryIds[index]}::bigint[]) HAVING COUNT(enrichment.id) > 0
      ON CONFLICT DO NOTHING`;
  }
}
