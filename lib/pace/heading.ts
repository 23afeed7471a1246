import { LRUCache } from "lru-cache";
import { periodStart, type Slot } from "@/lib/calendar/pace";
import type { Channel } from "@/lib/channels/channel";
import type { DigestHeading } from "@/lib/channels/content";
import type { Gathered } from "@/lib/delivery/gather";

const starts = new LRUCache<string, number, { slot: Slot; timeZone: string }>({
  max: 5000,
  memoMethod: (_key, _stale, { context }) => Number(periodStart(context.slot, context.timeZone)),
});

const least = (times: number[]) => times.reduce((a, b) => Math.min(a, b));

/** What a message of these deliveries is headed with. Null for ordinary news. */
export function headingOf(channel: Channel, members: Gathered[]): DigestHeading | null {
  const { digest, plan } = members[0]!;
  if (digest === "summary") return { kind: digest };
  const projects = new Set(members.map(({ projectId }) => projectId)).size;
  if (!digest || !plan) return projects > (channel.chat?.projectsPerMessage ?? 1) ? { kind: "burst" } : null;
  // Alone, a project is better told with its notes.
  if (digest === "quiet" && projects === 1) return null;

  // One that is overdue holds several periods.
  const { timeZone } = plan;
  const planned = members.map(({ plan }) => plan!.at);
  const slot = { digest, at: new Date(least(planned)) };
  const start = starts.memo(`${digest} ${Number(slot.at)} ${timeZone}`, { context: { slot, timeZone } });
  const from = new Date(least([start, ...members.map(({ plan }) => plan!.readyAt)]));
  return { kind: digest, period: { from, to: new Date(planned.reduce((a, b) => Math.max(a, b))), timeZone } };
}
