import { Temporal } from "temporal-polyfill";
import { WEEKDAYS } from "./pace-words";
import { weekdaysOf, weekOfMonth, type Repeat, type Recurrence } from "./repeat";

const WEEKS = ["first", "second", "third", "fourth", "last"];

function daysOf(repeat: Repeat, start: Temporal.PlainDateTime) {
  if (repeat.unit === "week") {
    const days = weekdaysOf(repeat, start);
    const names = new Intl.ListFormat("en-GB").format(days.map((day) => WEEKDAYS[day - 1]!));
    return ` on ${days.join("") === "12345" ? "weekdays" : names}`;
  }
  if (repeat.unit !== "month") return "";
  const weekday = WEEKDAYS[start.dayOfWeek - 1];
  return {
    date: ` on day ${start.day}${start.day > 28 ? " (or the last of a shorter month)" : ""}`,
    weekday: ` on the ${WEEKS[weekOfMonth(start) - 1]} ${weekday}`,
    lastWeekday: ` on the last ${weekday}`,
    lastDay: " on the last day",
  }[repeat.on];
}

/** Such as "Every 2 weeks on Monday and Friday at 09:00, Europe/Berlin". */
export function inWords({ localTime, timeZone, repeat }: Recurrence) {
  const start = Temporal.PlainDateTime.from(localTime);
  const period = repeat.every === 1 ? repeat.unit : `${repeat.every} ${repeat.unit}s`;
  const time = start.toPlainTime().toString({ smallestUnit: "minute" });
  return `Every ${period}${daysOf(repeat, start)} ${repeat.unit === "hour" ? "from" : "at"} ${time}, ${timeZone}`;
}
