import { z } from "zod";
import type { DigestKind } from "@/lib/calendar/pace";
import { paceView, type Pace } from "@/lib/calendar/pace-schema";
import { describePace, DIGEST_NAMES, showMoment, zoneInWords } from "@/lib/calendar/pace-words";
import { now } from "@/lib/platform/clock";
import { planFor, type Plan } from "./plan";

/** What a destination's view says of its pace. */
export const paceFields = {
  pace: paceView.describe('Only what differs from "at once".'),
  paceInWords: z.string(),
  nextDigest: z
    .object({ at: z.iso.datetime(), inWords: z.string() })
    .nullable()
    .describe("When a release that came now would be sent. Null for at once."),
};

export function viewPace(pace: Pace) {
  const { plannedAt } = planFor(pace, null);
  return {
    pace,
    paceInWords: describePace(pace),
    nextDigest: plannedAt && {
      at: plannedAt.toISOString(),
      inWords: showMoment(plannedAt, pace.timeZone ?? "UTC"),
    },
  };
}

const awaited = (digest: DigestKind) =>
  digest === "quiet" ? "quiet hours to end" : `the ${DIGEST_NAMES[digest].toLowerCase()}`;

/** Why a queued delivery is not due yet, if that is by design. */
export function plannedWait({ digest, coolsUntil, plannedAt }: Plan, timeZone: string) {
  if (!plannedAt || plannedAt <= now()) return null;
  const moment = (time: Date) => `${showMoment(time, timeZone)}, ${zoneInWords(timeZone)}`;
  const cooling = coolsUntil && coolsUntil > now();
  const message = !digest
    ? `Cools off until ${moment(plannedAt)}.`
    : `${cooling ? "Cools off, then waits" : "Waits"} for ${awaited(digest)} on ${moment(plannedAt)}.`;
  return { cause: "pace" as const, message, until: plannedAt.toISOString() };
}
