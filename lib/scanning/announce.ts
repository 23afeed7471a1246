import { asPlan, coolingEnd, firstDue, plansByPace } from "@/lib/pace/plan";
import { latestOf, now } from "@/lib/platform/clock";
import { sql, type Project, type Transaction } from "@/lib/platform/db";
import { heldBy, wantedDistTags } from "@/lib/rules/held-by";
import type { Rule } from "@/lib/rules/schema";
import { ruledProject } from "@/lib/sources";
import { queueForStacks } from "@/lib/stacks/news/audience";
import { owedToStacks } from "@/lib/stacks/news/owe-news";
import { seekEvidence } from "@/lib/summaries/seek-evidence";
import type { NewEvent } from "./compare";
import { deliveryKey } from "./delivery-key";
import { cancelRepeats } from "./same-release";

function hears(rule: Rule, project: Project, event: NewEvent) {
  const ruled = ruledProject(project);
  if (event.distTag && !wantedDistTags(rule, ruled)?.includes(event.distTag)) return false;
  if (event.kind === "rebuilt" && !event.release?.rolling && !rule.imageTags) return false;
  if (event.release) return heldBy(rule, ruled, event.release) === null;
  return !(event.kind === "tagsAhead" && rule.tags);
}

type Recorded = NewEvent & { id: number };

/** Returns those that were not on record yet. */
async function recordEvents(tx: Transaction, project: Project, events: NewEvent[]): Promise<Recorded[]> {
  const given = events.map(({ kind, subject, episode = "", at, release }) => ({
    kind,
    subject,
    episode,
    at,
    tag: release?.tag,
  }));
  const recorded = await tx.$queryRaw<{ id: number; kind: string; subject: string; episode: string }[]>`
    INSERT INTO "Event" ("projectId", kind, subject, episode, at, "releaseId")
    SELECT ${project.id}, kind, subject, episode, at, release.id
    FROM jsonb_to_recordset(${JSON.stringify(given)}::jsonb) AS given(kind "EventKind", subject text, episode text, at timestamp, tag text)
    LEFT JOIN "Release" release ON release."projectId" = ${project.id} AND release.tag = given.tag
    ON CONFLICT DO NOTHING RETURNING id, kind::text, subject, episode`;
  const ids = new Map(
    recorded.map(({ id, kind, subject, episode }) => [`${kind} ${subject} ${episode}`, id]),
  );
  return events.flatMap((event) => {
    const id = ids.get(`${event.kind} ${event.subject} ${event.episode ?? ""}`);
    return id ? { ...event, id } : [];
  });
}

async function queueDeliveries(tx: Transaction, project: Project, events: Recorded[]) {
  const audiences = await tx.$queryRaw<{ rule: Rule; channel: string; paces: string[] }[]>`
    SELECT rule, channel, array_agg(pace::text) AS paces FROM (
      SELECT DISTINCT rule, channel, pace FROM "Subscription" JOIN "Destination" destination ON destination.id = "destinationId"
      WHERE "projectId" = ${project.id} AND status = 'active' AND channel <> 'inbox'
    ) audience GROUP BY rule, channel`;
  const owed = events.flatMap((event) => {
    const listening = audiences.filter(({ rule }) => hears(rule, project, event));
    const news = { id: event.id, key: deliveryKey(project, event), at: event.at };
    return listening.map(({ rule, channel, paces }) => {
      const plans = plansByPace(paces, coolingEnd(event.release ? event.at : null, rule.coolingDays));
      return { ...news, rule, channel, plans, dueAt: firstDue(channel) };
    });
  });
  const toStacks = await owedToStacks(tx, project, events);
  const heldUntil = await seekEvidence(tx, project, events, [...owed, ...toStacks]);
  for (const each of [...owed, ...toStacks]) each.dueAt = latestOf(each.dueAt, heldUntil(each));

  // What is followed by hand comes first, so a stack never changes when it is heard.
  return (owed.length && (await queueFollowed(tx, project, owed))) + (await queueForStacks(tx, toStacks));
}

/** In order of event, so that a batch's worth of the queue is that many different destinations. */
function queueFollowed(tx: Transaction, project: Project, owed: object[]) {
  return tx.$executeRaw`
    INSERT INTO "Delivery" ("destinationId", "workspaceId", key, channel, kind, "subscriptionId", "eventId", "dueAt", "createdAt",
      digest, "coolsUntil", "plannedAt")
    SELECT destination.id, destination."workspaceId", owed.key, destination.channel, 'event', subscription.id, owed.id,
      GREATEST(owed."dueAt", destination."heldUntil", plan."plannedAt"), ${now()}, plan.*
    FROM jsonb_to_recordset(${JSON.stringify(owed)}::jsonb) AS owed(id int, key text, at timestamp, rule jsonb, channel text, "dueAt" timestamp, plans jsonb)
    JOIN "Subscription" subscription ON subscription.rule = owed.rule AND subscription."confirmedAt" <= owed.at
    JOIN "Destination" destination ON destination.id = subscription."destinationId" AND destination.channel = owed.channel
    CROSS JOIN ${asPlan(sql`owed.plans -> destination.pace::text`)}
    WHERE subscription."projectId" = ${project.id} AND subscription.status = 'active'
    ORDER BY owed.id
    ON CONFLICT DO NOTHING`;
}

/** Records the events that are new, and with them a Delivery for everyone who is to hear. Returns how many. */
export async function announce(tx: Transaction, project: Project, events: NewEvent[]) {
  const recorded = events.length ? await recordEvents(tx, project, events) : [];
  if (recorded.length === 0) return 0;
  const queued = await queueDeliveries(tx, project, recorded);
  const versions = recorded.flatMap(({ id, kind, release }) =>
    release && kind !== "rebuilt" ? { id, tag: release.tag } : [],
  );
  return queued && queued - (await cancelRepeats(tx, project, versions));
}
