// The public form loads this, so it imports no code.
import type { DigestKind } from "./pace";
import type { Pace } from "./pace-schema";

export const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

export const DIGEST_NAMES: Record<DigestKind, string> = {
  hour: "Hourly digest",
  day: "Daily digest",
  week: "Weekly digest",
  quiet: "Held in quiet hours",
};

/** Such as "New York time". */
export const zoneInWords = (timeZone: string) =>
  /^(?!Etc\/).+\//i.test(timeZone) ? `${timeZone.split("/").at(-1)!.replaceAll("_", " ")} time` : timeZone;

/** Such as "Weekly digest on Monday at 09:00, Berlin time". */
export function describePace({ every, at, weekday, quiet, timeZone = "UTC" }: Pace) {
  return [
    every ? DIGEST_NAMES[every] : "At once",
    weekday && ` on ${WEEKDAYS[weekday - 1]}`,
    at && ` at ${at}`,
    quiet && `, quiet from ${quiet.from} to ${quiet.to}`,
    (at || quiet) && `, ${zoneInWords(timeZone)}`,
  ]
    .filter(Boolean)
    .join("");
}

/** Such as "Mon 4 Jan, 09:00". */
export function showMoment(time: Date, timeZone: string) {
  const day = time.toLocaleDateString("en-GB", {
    weekday: "short",
    day: "numeric",
    month: "short",
    timeZone,
  });
  return `${day.replace(",", "")}, ${time.toLocaleTimeString("en-GB", { timeStyle: "short", timeZone })}`;
}
