import fc from "fast-check";
import { expect, test } from "vitest";
import { nextRun, nextRuns, repeatSchema } from "./repeat";
import { inWords } from "./repeat-words";
import { readTime } from "./time";

const rule = (localTime, repeat, timeZone = "Europe/Berlin") => ({
  localTime,
  timeZone,
  repeat: repeatSchema.parse(repeat),
});
const runs = (given, count, after = "2000-01-01") =>
  nextRuns(given, new Date(after), count).map((run) => run.toISOString().slice(0, 16));

test("noon in Berlin stays noon in summer and in winter", () => {
  const noon = rule("2030-01-01T12:00", { unit: "day" });
  expect(runs(noon, 2, "2030-03-30")).toEqual(["2030-03-30T11:00", "2030-03-31T10:00"]);
  expect(runs(noon, 2, "2030-10-26")).toEqual(["2030-10-26T10:00", "2030-10-27T11:00"]);
});

test("a skipped hour runs an hour later, and a repeated one runs once", () => {
  const night = rule("2030-01-01T02:30", { unit: "day" });
  expect(runs(night, 3, "2030-03-30")).toEqual(["2030-03-30T01:30", "2030-03-31T01:30", "2030-04-01T00:30"]);
  expect(runs(night, 3, "2030-10-26")).toEqual(["2030-10-26T00:30", "2030-10-27T00:30", "2030-10-28T01:30"]);
  expect(runs(night, 1, "2030-10-27T01:10Z")).toEqual(["2030-10-28T01:30"]);
});

test("hours are hours that pass", () => {
  expect(runs(rule("2030-10-27T00:00", { unit: "hour", every: 2 }), 3)).toEqual([
    "2030-10-26T22:00",
    "2030-10-27T00:00",
    "2030-10-27T02:00",
  ]);
});

test.each([
  [
    "2030-01-02",
    { unit: "week", every: 2, weekdays: [5, 1] },
    "2 weeks on Monday and Friday",
    "01-04 01-14 01-18",
  ],
  ["2030-01-04", { unit: "week", weekdays: [1, 2, 3, 4, 5] }, "week on weekdays", "01-04 01-07 01-08"],
  ["2030-01-31", { unit: "month" }, "month on day 31 (or the last of a shorter month)", "01-31 02-28 03-31"],
  ["2030-01-08", { unit: "month", on: "weekday" }, "month on the second Tuesday", "01-08 02-12 03-12"],
  ["2030-01-29", { unit: "month", on: "weekday" }, "month on the last Tuesday", "01-29 02-26 03-26"],
  ["2030-01-04", { unit: "month", on: "lastWeekday" }, "month on the last Friday", "01-25 02-22 03-29"],
  ["2030-01-04", { unit: "month", every: 3, on: "lastDay" }, "3 months on the last day", "01-31 04-30 07-31"],
])("from %s, %j is every %s", (date, repeat, words, days) => {
  const given = rule(`${date}T09:00`, repeat, "UTC");
  expect(inWords(given)).toBe(`Every ${words} at 09:00, UTC`);
  expect(runs(given, 3)).toEqual(days.split(" ").map((day) => `2030-${day}T09:00`));
});

test("the next run after any time is the one that counting from the start gives", () => {
  const zones = fc.constantFrom("Europe/Berlin", "Australia/Lord_Howe", "America/Santiago", "Pacific/Apia");
  const repeat = fc.record({
    unit: fc.constantFrom("hour", "day", "week", "month"),
    every: fc.integer({ min: 1, max: 5 }),
  });
  const start = fc.constantFrom(
    "2011-12-25T00:15",
    "2030-03-26T02:15",
    "2030-08-31T00:15",
    "2030-10-01T02:15",
  );
  const property = fc.property(
    zones,
    repeat,
    start,
    fc.nat(10),
    fc.nat(99),
    (zone, repeat, start, index, percent) => {
      const given = rule(start, repeat, zone);
      const [from, to] = nextRuns(given, new Date(0), index + 2).slice(-2);
      expect(nextRun(given, new Date(+from + ((to - from) * percent) / 100))).toEqual(to);
    },
  );
  fc.assert(property, { seed: 7, numRuns: 100 });
});

test.each([
  ["2030-02-30T09:00", "UTC", /not a real date/],
  ["2030-05-17T25:00Z", undefined, /not a real date/],
  ["2030-03-31T02:30", "Europe/Berlin", /the clocks skip it/],
  ["2030-05-17T09:00", undefined, /has no zone/],
  ["next Tuesday", "UTC", /Give a date and a time/],
])("%s in %s is refused", (text, zone, message) => {
  const extra = { details: [{ field: "at", message: expect.stringMatching(message) }] };
  expect(() => readTime("at", text, zone)).toThrow(expect.objectContaining({ extra }));
});

test("an offset fixes the instant, which is then kept in the named zone", () => {
  expect(readTime("at", "2030-05-17T09:00:00.5+05:30", "Europe/Berlin")).toEqual({
    at: new Date("2030-05-17T03:30:00.500Z"),
    localTime: "2030-05-17T05:30:00.5",
    timeZone: "Europe/Berlin",
  });
});
