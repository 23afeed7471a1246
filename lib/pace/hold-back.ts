import { WITHDRAWN } from "@/lib/delivery/cancel-queued";
import type { Gathered } from "@/lib/delivery/gather";
import type { Verdict } from "@/lib/delivery/settle";
import { ago, DAY, fromNow, HOUR, MINUTE } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import type { Pace } from "@/lib/schedule/pace-schema";
import { planFor } from "./plan";

const LOOK_AGAIN = 5 * MINUTE;
/** A check this long before the end of a cooling-off still shows that the release stood. */
const FRESH_ENOUGH = HOUR;
const IN_DOUBT = "It waits until a check finds that it still stands upstream.";

interface Standing {
  id: number;
  withdrawn: boolean;
  missing: boolean;
  /** Its whole project has been gone for a day. */
  lost: boolean;
  checkedAt: Date | null;
}

const loadStandings = (eventIds: (number | null)[]) => db().$queryRaw<Standing[]>`
  SELECT event.id, withdrawn, "checkedAt", "missingSince" IS NOT NULL OR health IN ('gone', 'blocked') AS missing,
    health IN ('gone', 'blocked') AND "failingSince" < ${ago(DAY)} AS lost
  FROM "Event" event JOIN "Release" release ON release.id = "releaseId"
  JOIN "Project" project ON project.id = event."projectId"
  WHERE event.id = ANY(${[...new Set(eventIds)]}::int[])`;

async function putOff(deliveries: Gathered[]): Promise<Verdict[]> {
  if (deliveries.length === 0) return [];
  const destinations = await db().destination.findMany({
    where: { id: { in: [...new Set(deliveries.map(({ destinationId }) => destinationId))] } },
    select: { id: true, pace: true },
  });
  const paces = new Map(destinations.map(({ id, pace }) => [id, pace as Pace]));
  const earliest = fromNow(LOOK_AGAIN);
  return deliveries.map(({ id, destinationId }) => {
    const { plannedAt } = planFor(paces.get(destinationId) ?? {}, earliest);
    return { id, status: "queued", lastError: IN_DOUBT, plannedAt: plannedAt! };
  });
}

/**
 * The last look at news that has waited. What was withdrawn is dropped. What was cooling off goes only if it is
 * known to stand: while it is missing upstream or has gone unchecked, it is put off to its next turn.
 */
export async function holdBack(deliveries: Gathered[]): Promise<Verdict[]> {
  const planned = deliveries.filter(({ plan, refusal }) => plan && !refusal);
  if (planned.length === 0) return [];
  const rows = await loadStandings(planned.map(({ eventId }) => eventId));
  const standings = new Map(rows.map((row) => [row.id, row]));

  const dropped: Verdict[] = [];
  const inDoubt = planned.filter(({ id, eventId, plan }) => {
    const { withdrawn, missing, lost, checkedAt } = standings.get(eventId!) ?? {};
    const { coolsUntil } = plan!;
    if (withdrawn || (lost && coolsUntil)) dropped.push({ id, status: "cancelled", lastError: WITHDRAWN });
    else return coolsUntil && (missing || Number(checkedAt) < coolsUntil - FRESH_ENOUGH);
  });
  return [...dropped, ...(await putOff(inDoubt))];
}
