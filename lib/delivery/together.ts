// Which deliveries share a message. `siblings` takes them from the queue together, and `intoMessages` must agree with it.
import type { Channel } from "@/lib/channels/channel";
import { fromNow, now, SECOND } from "@/lib/platform/clock";
import { sql } from "@/lib/platform/db";
import { groupBy } from "@/lib/utils/group-by";
import type { Gathered } from "./gather";

/** News that is due this soon, or is waiting to be tried again, goes along with what is due now. */
const TOGETHER_WITHIN = 5 * SECOND;

/** Up to this many projects that are due together get a mail each. More are a burst, which goes as one summary. */
const MAILS_AT_ONCE = 5;

/** A message that is amended later needs room for each project's line, so a bot sends up to this many before it summarises. Grave findings are never split. */
const AMENDED_AT_ONCE = 3;

/** The project of a delivery's event. A stack's subscription does not say. */
export const projectOfNews = sql`(SELECT "projectId" FROM "Event" WHERE id = "eventId")`;

/** The ids of the news that shares a message with a `picked` delivery. A digest takes even what still waits for notes. */
export function siblings({ chat, amender }: Channel) {
  const waiting = sql`"Delivery"
    WHERE "destinationId" = picked."destinationId" AND status = 'queued' AND kind = 'event'
      AND digest IS NOT DISTINCT FROM picked.digest
      AND ("dueAt" <= ${fromNow(TOGETHER_WITHIN)} OR attempts > 0 OR (digest IS NOT NULL AND "plannedAt" <= ${now()}))
      ${chat?.retriesApart ? sql`AND "providerId" IS NOT DISTINCT FROM picked."providerId"` : sql``}`;
  if (!chat) {
    return sql`
      SELECT unnest(CASE WHEN picked.digest IS NOT NULL OR COUNT(DISTINCT "subscriptionId") > ${MAILS_AT_ONCE} THEN array_agg(id)
        ELSE array_agg(id) FILTER (WHERE "subscriptionId" = picked."subscriptionId") END) AS id
      FROM ${waiting}`;
  }
  const most = chat.projectsPerMessage;
  const splits = chat.complete
    ? sql`true`
    : sql`picked.digest IS NULL AND NOT presses AND projects <= ${amender ? AMENDED_AT_ONCE * most : 0}`;
  return sql`
    SELECT unnest(ids) AS id FROM (
      SELECT array_agg(id) AS ids, COUNT(*) OVER () AS projects, bool_or(bool_or(pressing)) OVER () AS presses,
        row_number() OVER (ORDER BY bool_or(id = picked.id) DESC, MIN(id)) AS place
      FROM ${waiting} GROUP BY ${projectOfNews}
    ) due WHERE place <= ${most} OR NOT (${splits})`;
}

export const byProject = (members: Gathered[]) => [
  ...groupBy(members, ({ projectId }) => projectId).values(),
];

/** A digest, a burst, a chat's news and one subscription's mail are each one message. Anything else is its own. */
export function intoMessages({ chat }: Channel, deliveries: Gathered[]) {
  const owed = groupBy(deliveries, ({ id, kind, destinationId, digest }) =>
    kind === "event" ? `${destinationId} ${digest}` : id,
  );
  return [...owed.values()].flatMap((members) => {
    if (chat || members[0]!.digest) return [members];
    const mails = [...groupBy(members, ({ subscriptionId }) => subscriptionId).values()];
    return mails.length > MAILS_AT_ONCE ? [members] : mails;
  });
}
