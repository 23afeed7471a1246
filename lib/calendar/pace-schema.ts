import { z } from "zod";
import { isTimeZone } from "./time";

const CLOCK = "Use a time such as 09:00.";
const ZONE = "Use a time zone such as Europe/Berlin.";
const WEEKDAY = "Use 1 for Monday, up to 7 for Sunday.";

const clock = z.string(CLOCK).regex(/^([01]\d|2[0-3]):[0-5]\d$/, CLOCK);

const given = z.strictObject(
  {
    every: z
      .enum(["release", "hour", "day", "week"], "Choose release, hour, day or week.")
      .default("release")
      .describe("`release` is at once. The others are digests."),
    at: clock.default("09:00").describe("For a daily or weekly digest."),
    weekday: z
      .int(WEEKDAY)
      .min(1, WEEKDAY)
      .max(7, WEEKDAY)
      .default(1)
      .describe("For a weekly one. 1 is Monday."),
    quiet: z
      .strictObject({ from: clock, to: clock }, "Give the quiet hours' from and to.")
      .refine(({ from, to }) => from !== to, "Quiet hours must end at another time than they start.")
      .optional()
      .describe("What comes between these times goes as one message when they end."),
    timeZone: z.string(ZONE).trim().max(64, ZONE).refine(isTimeZone, ZONE).default("UTC"),
  },
  'Give an object such as {"every": "day"}.',
);

type Given = z.output<typeof given>;

/** When a destination hears. `{}` is at once, and any other has a `timeZone`. */
export interface Pace extends Partial<Omit<Given, "every">> {
  every?: "hour" | "day" | "week";
}

function fallsInQuietHours({ every, at, quiet }: Given) {
  if (!quiet || (every !== "day" && every !== "week")) return false;
  return quiet.from < quiet.to ? at >= quiet.from && at < quiet.to : at >= quiet.from || at < quiet.to;
}

// Equal paces become equal JSON, so that a due time is worked out once however many destinations have it.
function onlyWhatMatters({ every, at, weekday, quiet, timeZone }: Given): Pace {
  if (every === "day") return { every, at, timeZone };
  if (every === "week") return { every, at, weekday, timeZone };
  if (every === "hour") return { every, ...(quiet && { quiet }), timeZone };
  return quiet ? { quiet, timeZone } : {};
}

/** A pace as the API shows it. */
export const paceView = given.partial();

export const paceSchema = given
  .refine((pace) => !fallsInQuietHours(pace), { path: ["at"], error: "This time is in the quiet hours." })
  .transform(onlyWhatMatters);
