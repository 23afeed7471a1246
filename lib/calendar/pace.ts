// When news goes under a pace. Every time is worked out afresh from the local clock, so it holds across clock changes.
import type { Pace } from "./pace-schema";
import { nextRun } from "./repeat";
import { instantOf, localTimeOf } from "./time";

/** A digest at its regular time, or of what quiet hours held. */
export type DigestKind = NonNullable<Pace["every"]> | "quiet";

export interface Slot {
  digest: DigestKind;
  at: Date;
}

const MINUTE = 60_000;
const LONG_AGO = "2001-01-01";

const nextAt = (clock: string, timeZone: string, after: Date, weekday?: number) =>
  nextRun(
    {
      localTime: `${LONG_AGO}T${clock}`,
      timeZone,
      repeat: weekday ? { unit: "week", every: 1, weekdays: [weekday] } : { unit: "day", every: 1 },
    },
    after,
  );

/** Some zones are a half or a quarter of an hour off the others. */
const nextHour = (timeZone: string, after: Date) =>
  new Date((Math.floor(+after / MINUTE) + 60 - localTimeOf(after, timeZone).minute) * MINUTE);

/** It is quiet while the end comes before the next start. The clock's face would mislead in an hour that repeats. */
function endOfQuiet({ quiet, timeZone = "UTC" }: Pace, time: Date) {
  if (!quiet) return null;
  const end = nextAt(quiet.to, timeZone, time);
  return end < nextAt(quiet.from, timeZone, time) ? end : null;
}

/** The digest that news which is ready at a time goes in. Null when it goes there and then. */
export function slotFor(pace: Pace, ready: Date): Slot | null {
  const { every, at, weekday, timeZone = "UTC" } = pace;
  if (every && at) return { digest: every, at: nextAt(at, timeZone, ready, weekday) };
  const held = endOfQuiet(pace, ready);
  if (!every) return held && { digest: "quiet", at: held };
  const hour = nextHour(timeZone, ready);
  return { digest: every, at: held ?? endOfQuiet(pace, hour) ?? hour };
}

/** When the period began that a digest closes. Quiet hours have no regular length. */
export function periodStart({ digest, at }: Slot, timeZone: string) {
  if (digest === "quiet") return at;
  if (digest === "hour") return new Date(+at - 60 * MINUTE);
  return instantOf(localTimeOf(at, timeZone).subtract({ days: digest === "week" ? 7 : 1 }), timeZone);
}
