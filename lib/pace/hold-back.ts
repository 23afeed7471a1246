import type { Pace } from "@/lib/calendar/pace-schema";
import { WITHDRAWN } from "@/lib/delivery/cancel-queued";
import type { Gathered } from "@/lib/delivery/gather";
import type { Verdict } from "@/lib/delivery/settle";
import { ago, DAY, fromNow, HOUR, MINUTE, msSince, now, SECOND } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { paceOfSubscription, planFor } from "./plan";

/** A check this long before the end of a cooling-off still shows that the release stood. */
const FRESH_ENOUGH = HOUR;
const WAIT_FOR_CHECK = 15 * SECOND;
const LOOK_AGAIN = 5 * MINUTE;
const IN_DOUBT = "It waits until a check finds that it still stands upstream.";

interface Standing {
  id: number;
  withdrawn: boolean;
  missing: boolean;
  /** Its whole project has been gone for a day. */
  lost: boolean;
  checkedAt: Date | null;
  /** A check is due or under way, as after a restart. */
  checking: boolean;
}

const loadStandings = (eventIds: (number | null)[]) => db().$queryRaw<Standing[]>`
  SELECT event.id, withdrawn, "checkedAt", "missingSince" IS NOT NULL OR health IN ('gone', 'blocked') AS missing,
    health IN ('gone', 'blocked') AND "failingSince" < ${ago(DAY)} AS lost,
    health = 'ok' AND ("dueAt" <= ${now()} OR "leaseToken" IS NOT NULL) AS checking
  FROM "Event" event JOIN "Release" release ON release.id = "releaseId"
  JOIN "Project" project ON project.id = event."projectId"
  WHERE event.id = ANY(${[...new Set(eventIds)]}::int[])`;

function judge({ plan }: Gathered, standing?: Standing) {
  if (standing?.withdrawn) return "drop";
  if (!standing || !plan?.coolsUntil) return "send";
  if (standing.missing) return standing.lost ? "drop" : "putOff";
  if (Number(standing.checkedAt) >= plan.coolsUntil - FRESH_ENOUGH) return "send";
  return standing.checking ? "wait" : "putOff";
}

async function putOff(deliveries: Gathered[]): Promise<Verdict[]> {
  if (deliveries.length === 0) return [];
  const subscriptions = await db().$queryRaw<{ id: number; pace: Pace }[]>`
    SELECT subscription.id, ${paceOfSubscription} AS pace
    FROM "Subscription" subscription JOIN "Destination" destination ON destination.id = "destinationId"
    WHERE subscription.id = ANY(${deliveries.map(({ subscriptionId }) => subscriptionId)}::int[])`;
  const paces = new Map(subscriptions.map(({ id, pace }) => [id, pace]));
  const earliest = fromNow(LOOK_AGAIN);
  return deliveries.map(({ id, subscriptionId }) => {
    const { plannedAt, digest } = planFor(paces.get(subscriptionId) ?? {}, earliest);
    return { id, status: "queued", lastError: IN_DOUBT, plannedAt: plannedAt!, digest };
  });
}

/** A check that a rate limit holds up may be an hour away, so the wait grows. */
const afterCheck = (plannedAt: number) =>
  fromNow(Math.min(LOOK_AGAIN, Math.max(WAIT_FOR_CHECK, msSince(new Date(plannedAt)))));

const messageOf = ({ id, destinationId, digest }: Gathered) => (digest ? `${destinationId} ${digest}` : id);

/**
 * What was withdrawn is dropped. What was cooling off goes only if it is known
 * to stand: while it is missing upstream or cannot be checked, it is put off to its next turn. For a check that is
 * about to tell, its whole digest waits.
 */
async function unlessStanding(planned: Gathered[]): Promise<Verdict[]> {
  if (planned.length === 0) return [];
  const rows = await loadStandings(planned.map(({ eventId }) => eventId));
  const standings = new Map(rows.map((row) => [row.id, row]));
  const judged = (...outcomes: ReturnType<typeof judge>[]) =>
    planned.filter((delivery) => outcomes.includes(judge(delivery, standings.get(delivery.eventId!))));

  const waiting = new Set(judged("wait").map(messageOf));
  return [
    ...judged("drop").map(({ id }): Verdict => ({ id, status: "cancelled", lastError: WITHDRAWN })),
    ...judged("wait", "send")
      .filter((delivery) => waiting.has(messageOf(delivery)))
      .map(({ id, plan }): Verdict => ({ id, status: "queued", dueAt: afterCheck(plan!.at) })),
    ...(await putOff(judged("putOff"))),
  ];
}

/** News that a retry or an outage has carried into quiet hours joins what they hold. One with an id stays as it was. */
function untilQuietEnds({ id, quiet, stackId, digest: own }: Gathered): Verdict[] {
  const held = quiet && planFor({ ...quiet.pace, every: undefined }, null);
  if (!held?.digest) return [];
  // A stack keeps its own pace, and takes only the quiet hours from its destination.
  const { plannedAt, digest } = stackId ? held : planFor(quiet!.pace, null);
  return [
    quiet!.named || (stackId && own)
      ? { id, status: "queued", dueAt: plannedAt! }
      : { id, status: "queued", plannedAt: plannedAt!, digest },
  ];
}

/** The last look at news before it goes. Returns a verdict on each delivery that must not go now. */
export async function holdBack(deliveries: Gathered[]): Promise<Verdict[]> {
  const hushed = deliveries.flatMap(untilQuietEnds);
  const ids = new Set(hushed.map(({ id }) => id));
  return [...hushed, ...(await unlessStanding(deliveries.filter(({ id, plan }) => plan && !ids.has(id))))];
}
