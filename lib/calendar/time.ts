import { Temporal } from "temporal-polyfill";
import { invalidField } from "@/lib/errors";

/** What a clock on the wall shows, and where. */
export interface ZonedTime {
  localTime: string;
  timeZone: string;
}

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?) ?(Z|[+-]\d\d(?::?\d\d)?)?)?$/i;

export const TIME_ZONES = ["UTC", ...Intl.supportedValuesOf("timeZone")];

export const ZONE_HINT = "Choose a time zone such as Europe/Berlin.";

export function isTimeZone(timeZone: string) {
  try {
    return !!new Intl.DateTimeFormat("en", { timeZone });
  } catch {
    return false;
  }
}

/** An hour that the clocks repeat counts the first time round. One that they skip moves on by as much as they did. */
export const instantOf = (local: Temporal.PlainDateTime | string, timeZone: string) =>
  new Date(Temporal.PlainDateTime.from(local).toZonedDateTime(timeZone).epochMilliseconds);

export const localTimeOf = (time: Date, timeZone: string) =>
  Temporal.Instant.fromEpochMilliseconds(time.getTime()).toZonedDateTimeISO(timeZone).toPlainDateTime();

/** Reads an ISO time. With an offset it is an instant, and with none it is in `timeZone`. Errors name `field`. */
export function readTime(field: string, text: string, timeZone?: string): ZonedTime & { at: Date } {
  const [, date, time = "00:00", offset] = ISO_TIME.exec(text.trim()) ?? [];
  if (!date) throw invalidField(field, "Give a date and a time, such as 2030-05-17T09:00.");
  if (date < "1970" || date > "9999") throw invalidField(field, "Use a year from 1970 to 9998.");
  if (!offset && !timeZone)
    throw invalidField(field, "This time has no zone. Name one in timeZone, or add an offset such as Z.");

  let local, instant;
  try {
    local = Temporal.PlainDateTime.from(`${date}T${time}`);
    instant = offset ? Temporal.Instant.from(`${date}T${time}${offset}`) : null;
  } catch {
    throw invalidField(field, `${date} ${time}${offset ?? ""} is not a real date and time.`);
  }
  timeZone ??= "UTC";
  const at = instant ? new Date(instant.epochMilliseconds) : instantOf(local, timeZone);
  const shown = localTimeOf(at, timeZone);
  if (!instant && shown.minute + shown.hour * 60 !== local.minute + local.hour * 60)
    throw invalidField(field, `There is no ${time} on ${date} in ${timeZone}: the clocks skip it.`);
  return { at, localTime: shown.toString(), timeZone };
}
