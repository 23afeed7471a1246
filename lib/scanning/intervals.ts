import { DAY, floorTo, HOUR, MINUTE, msSince } from "@/lib/platform/clock";

/** A project that released this recently is the likeliest to release again. */
export const ACTIVE_FOR = 30 * DAY;

/** While the budget allows, no project waits longer. The minute in hand is for the queue. */
const LONGEST_WAIT = 9 * MINUTE;

/** A smaller budget may be passing, so no project is put off for longer. The meter rations what is then due. */
const FURTHEST = 20 * MINUTE;

/** For a stack's dependency whose releases nobody hears of. A stack may have thousands. */
export const BACKGROUND_WAIT = HOUR;

export interface Intervals {
  active: number;
  quiet: number;
  /** Longer than BACKGROUND_WAIT where there are so many in the background that they would crowd out the others. */
  background?: number;
  /** Where ticks come only this often, due times fall on them. */
  tickEvery?: number;
}

/** Shares out a rate of checks: first none waits too long, then active projects speed up, then the rest. */
export function shareOut(
  checksPerMs: number,
  count: { active: number; quiet: number },
  shortest: number,
): Intervals {
  const longest = Math.max(shortest, LONGEST_WAIT);
  const evenly = (count.active + count.quiet) / checksPerMs;
  if (evenly >= longest) {
    const wait = Math.min(evenly, Math.max(shortest, FURTHEST));
    return { active: wait, quiet: wait };
  }
  const active = Math.max(shortest, count.active / (checksPerMs - count.quiet / longest));
  const quiet = count.quiet ? count.quiet / (checksPerMs - count.active / active) : 0;
  return { active, quiet: Math.max(active, quiet) };
}

/** Due times fall on a grid, so that projects come due together and share requests. */
export function nextCheckAt(
  project: { lastReleaseAt: Date | null; background?: boolean },
  intervals: Intervals,
  checkedAt: Date,
) {
  const isActive = project.lastReleaseAt && msSince(project.lastReleaseAt) < ACTIVE_FOR;
  const wait = Math.max(
    isActive ? intervals.active : intervals.quiet,
    project.background ? Math.max(BACKGROUND_WAIT, intervals.background ?? 0) : 0,
  );
  const grid = intervals.tickEvery ?? Math.min(15_000, Math.ceil(wait / 8_000) * 1000);
  return floorTo(new Date(checkedAt.getTime() + Math.max(wait, grid)), grid);
}
