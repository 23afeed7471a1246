import { LRUCache } from "lru-cache";
import { slotFor, type DigestKind, type Slot } from "@/lib/calendar/pace";
import type { Pace } from "@/lib/calendar/pace-schema";
import { findChannel } from "@/lib/channels";
import { DAY, floorTo, fromNow, latestOf, MINUTE, now } from "@/lib/platform/clock";
import { sql, type Sql } from "@/lib/platform/db";

/** A Delivery's columns of these names. With all three null it goes at once. */
export interface Plan {
  digest: DigestKind | null;
  coolsUntil: Date | null;
  plannedAt: Date | null;
}

/** Opens a Plan that is JSON into the row `plan`. */
export const asPlan = (json: Sql) =>
  sql`jsonb_to_record(${json}) AS plan(digest "DigestKind", "coolsUntil" timestamp, "plannedAt" timestamp)`;

// Work with time zones is slow, and a slot is the same all through a minute.
const slots = new LRUCache<string, { slot: Slot | null }, { pace: Pace; minute: Date }>({
  max: 20_000,
  memoMethod: (_key, _stale, { context }) => ({ slot: slotFor(context.pace, context.minute) }),
});

/** The first digest after the release has stood. */
export function planFor(pace: Pace, coolsUntil: Date | null): Plan {
  const ready = latestOf(now(), coolsUntil);
  const minute = floorTo(ready, MINUTE);
  const { slot } = slots.memo(JSON.stringify([pace, minute]), { context: { pace, minute } });
  return { digest: slot?.digest ?? null, coolsUntil, plannedAt: slot?.at ?? (coolsUntil && ready) };
}

/** One plan for each distinct pace, by the text that PostgreSQL gives it. */
export const plansByPace = (paces: string[], coolsUntil: Date | null) =>
  Object.fromEntries(paces.map((text) => [text, planFor(JSON.parse(text), coolsUntil)]));

/** When a release of this time will have stood for these days. Notices do not cool off. */
export const coolingEnd = (releasedAt: Date | null, days?: number | null) =>
  releasedAt && days ? new Date(releasedAt.getTime() + days * DAY) : null;

/** A chat waits for as long as it must between messages anyway, so that one round of checks makes one message. */
export const firstDue = (channel: string) => fromNow(findChannel(channel)?.chat?.spacing ?? 0);

/** The pace of a `subscription` to a `destination`. A stack has its own. */
export const paceOfSubscription = sql`
  COALESCE((SELECT pace FROM "Stack" WHERE id = subscription."stackId"), destination.pace)`;
