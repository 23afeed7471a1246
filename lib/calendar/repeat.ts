import { Temporal } from "temporal-polyfill";
import { z } from "zod";
import { instantOf, localTimeOf, type ZonedTime } from "./time";

const EVERY = "Use a whole number from 1 to 365.";
const every = z.int(EVERY).min(1, EVERY).max(365, EVERY).default(1);

/** Whatever a rule leaves unsaid, such as the time of day, is as at its start. */
export const repeatSchema = z.discriminatedUnion(
  "unit",
  [
    z.strictObject({ unit: z.enum(["hour", "day"]), every }),
    z.strictObject({
      unit: z.literal("week"),
      every,
      weekdays: z
        .array(z.int().min(1).max(7))
        .min(1, "Choose at least one day.")
        .max(7)
        .optional()
        .describe("1 is Monday."),
    }),
    z.strictObject({
      unit: z.literal("month"),
      every,
      on: z
        .enum(["date", "weekday", "lastWeekday", "lastDay"])
        .default("date")
        .describe(
          "For a start on Tuesday the 9th: the 9th, the second Tuesday, the last Tuesday, the last day.",
        ),
    }),
  ],
  "Choose hour, day, week or month.",
);

export type Repeat = z.output<typeof repeatSchema>;

export interface Recurrence extends ZonedTime {
  repeat: Repeat;
}

const HOUR = 3_600_000;

/** Which of its month's Mondays, Tuesdays and so on a day is. Few months have a fifth, so that stands for the last. */
export const weekOfMonth = ({ day }: { day: number }) => Math.ceil(day / 7);

export const weekdaysOf = (repeat: { weekdays?: number[] }, start: Temporal.PlainDateTime) =>
  [...new Set(repeat.weekdays ?? [start.dayOfWeek])].sort();

/** The local times in the day, week or month that is `count` after the start's. */
function runsIn(repeat: Repeat, start: Temporal.PlainDateTime, count: number) {
  if (repeat.unit === "week")
    return weekdaysOf(repeat, start).map((day) => start.add({ days: count * 7 + day - start.dayOfWeek }));
  if (repeat.unit !== "month") return [start.add({ days: count })];

  // A month that lacks the date gives its last day.
  const sameDate = start.add({ months: count });
  if (repeat.on === "date") return [sameDate];
  const days = Array.from({ length: sameDate.daysInMonth }, (_, index) => sameDate.with({ day: index + 1 }));
  if (repeat.on === "lastDay") return days.slice(-1);
  const alike = days.filter(({ dayOfWeek }) => dayOfWeek === start.dayOfWeek);
  return [(repeat.on === "weekday" && alike[weekOfMonth(start) - 1]) || alike.at(-1)!];
}

/** The first run after a time. Hours are hours that pass; longer units keep to the local clock. */
export function nextRun({ localTime, timeZone, repeat }: Recurrence, after: Date) {
  const start = Temporal.PlainDateTime.from(localTime);
  const first = instantOf(start, timeZone);
  if (repeat.unit === "hour") {
    const step = repeat.every * HOUR;
    return new Date(+first + Math.max(0, Math.floor((+after - +first) / step) + 1) * step);
  }
  const units = `${repeat.unit}s` as const;
  const passed = start.until(localTimeOf(after, timeZone), { largestUnit: units })[units];
  for (let period = Math.max(0, Math.floor(passed / repeat.every) - 1); ; period++) {
    const runs = runsIn(repeat, start, period * repeat.every).map((local) => instantOf(local, timeZone));
    const next = runs.find((run) => run > after && run >= first);
    if (next) return next;
  }
}

export function nextRuns(rule: Recurrence, after: Date, count: number) {
  const runs: Date[] = [];
  while (runs.length < count) runs.push(nextRun(rule, runs.at(-1) ?? after));
  return runs;
}
