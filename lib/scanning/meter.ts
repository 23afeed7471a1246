// Scans may use just under half of each budget. The other half is for people who are subscribing,
// and strangers cannot reach into the scans' half.
import { isOperator, type Actor } from "@/lib/accounts/actor";
import { ago, floorTo, fromNow, HOUR, MINUTE, msUntil, now, SECOND, sleep } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { pauseProvider, resumeProvider, SLOT_NOTICE, slotMsFor, takeSlot } from "@/lib/platform/providers";
import { sources } from "@/lib/sources";
import type { Budget, Meter, Spend } from "@/lib/sources/source";

/** A little under half, because a batch that has begun is finished. */
export const SCAN_SHARE = 0.45;

const SLICE = 2 * SECOND;
const SET_ASIDE_FOR = 10 * MINUTE;

type Spender = "scan" | "visitor" | "operator";

interface Standing {
  quota: number | null;
  quotaLeft: number | null;
  quotaResetAt: Date | null;
  pausedUntil: Date | null;
  /** What scans spent since the quota was last reset, and of the last minute's time. */
  points: number;
  ms: number;
}

async function standingOf(budget: Budget) {
  const [standing] = await db().$queryRaw<Standing[]>`
    SELECT quota, "quotaLeft", "quotaResetAt", "pausedUntil", spent.* FROM "Provider" provider, LATERAL (
      SELECT
        COALESCE(SUM(points) FILTER (WHERE slice > "quotaResetAt" - interval '3602 s' OR "quotaResetAt" IS NULL), 0)::int AS points,
        COALESCE(SUM(ms) FILTER (WHERE slice > ${ago(MINUTE + SLICE)}), 0)::int AS ms
      FROM "ScanSpend" WHERE "providerId" = provider.id AND slice > ${ago(HOUR + SLICE)}
    ) spent WHERE id = ${budget.id}`;
  return standing;
}

function closedUntil(standing: Standing, budget: Budget, spender: Spender) {
  const { quota, quotaLeft, quotaResetAt, pausedUntil, points, ms } = standing;
  if (pausedUntil && pausedUntil > now()) return pausedUntil;
  if (quota !== null && quotaLeft !== null && quotaResetAt && quotaResetAt > now()) {
    const scansMayStillSpend = quota * SCAN_SHARE - points;
    if (quotaLeft <= (spender === "visitor" ? Math.max(0, scansMayStillSpend) : 0)) return quotaResetAt;
    if (spender === "scan" && scansMayStillSpend <= 0) return quotaResetAt;
  }
  return spender === "scan" && ms >= budget.msPerMinute * SCAN_SHARE ? fromNow(SLICE) : null;
}

/** Adds to what scans have spent. */
export async function recordScanSpend(budget: Budget, { points = 0, ms = 0, checks = 0 }) {
  await db().$executeRaw`
    INSERT INTO "ScanSpend" AS spend VALUES (${budget.id}, ${floorTo(now(), SLICE)}, ${points}, ${ms}, ${checks})
    ON CONFLICT ("providerId", slice) DO UPDATE
      SET points = spend.points + excluded.points, ms = spend.ms + excluded.ms, checks = spend.checks + excluded.checks`;
}

async function recordQuota(budget: Budget, quota: Spend["quota"]) {
  await db().$executeRaw`
    INSERT INTO "Provider" (id, quota, "quotaLeft", "quotaResetAt")
    VALUES (${budget.id}, ${quota?.size}, ${quota?.left}, ${quota?.resetAt})
    ON CONFLICT (id) DO UPDATE
      SET quota = excluded.quota, "quotaLeft" = excluded."quotaLeft", "quotaResetAt" = excluded."quotaResetAt"`;
}

async function waysSetAside() {
  const paused = await db().$queryRaw<{ id: string }[]>`
    SELECT id FROM "Provider" WHERE id = ANY(${sources.flatMap(({ ways }) => ways)}::text[]) AND "pausedUntil" > ${now()}`;
  return paused.map(({ id }) => id);
}

const takeTurn: Meter["takeTurn"] = async (id, requestsPerSecond, patience) => {
  for (const deadline = fromNow(patience); ; await sleep(SLOT_NOTICE / 2)) {
    const at = await takeSlot(`pace:${id}`, slotMsFor(requestsPerSecond));
    if (at) await sleep(msUntil(at));
    if (at || now() >= deadline) return !!at;
  }
};

/**
 * For one batch or one look-up. Once let into a budget, it is stopped only by upstream's own limit.
 * Work that may take hundreds of requests is instead let in for each.
 */
export function createMeter(spender: Spender, { admitsOnce = true } = {}): Meter {
  const admitted = new Set<Budget>();
  const pausedBefore = new Set<Budget>();
  let setAside: Promise<string[]> | undefined;

  return {
    takeTurn,
    async closedUntil(budget) {
      const standing = await standingOf(budget);
      const until = standing
        ? closedUntil(standing, budget, admitted.has(budget) ? "operator" : spender)
        : null;
      if (!until && admitsOnce) admitted.add(budget);
      if (standing?.pausedUntil) pausedBefore.add(budget);
      return until;
    },
    async spend(budget, spend) {
      await Promise.all([
        (spend.quota || spend.served) && recordQuota(budget, spend.quota),
        spender === "scan" && recordScanSpend(budget, spend),
        spend.served && pausedBefore.delete(budget) && resumeProvider(budget.id),
      ]);
    },
    pause: (budget, reason, until) =>
      pauseProvider(budget.id, until ? { reason, until } : { reason, first: MINUTE, longest: 15 * MINUTE }),
    async setAside(way, reason) {
      await pauseProvider(way, { reason, until: fromNow(SET_ASIDE_FOR) });
      setAside = undefined;
    },
    async isSetAside(way) {
      return (await (setAside ??= waysSetAside())).includes(way);
    },
  };
}

/** Anyone may sign up, so a user spends as a visitor does. */
export const meterFor = (actor: Actor) => createMeter(isOperator(actor) ? "operator" : "visitor");
