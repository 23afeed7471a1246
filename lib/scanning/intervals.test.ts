import fc from "fast-check";
import { expect, test } from "vitest";
import { DAY, MINUTE } from "@/lib/platform/clock";
import { nextCheckAt, shareOut } from "./intervals";

const perMinute = (checks) => checks / MINUTE;
const inMinutes = ({ active, quiet }) =>
  [active / MINUTE, quiet / MINUTE].map((minutes) => +minutes.toFixed(2));

test.each([
  ["everything fits", 1000, [2, 2]],
  ["active projects come first", 200, [2, 6]],
  ["but not at the cost of a long wait for the rest", 125, [4, 9]],
  ["too little for that is shared evenly", 80, [12.5, 12.5]],
  ["and puts nothing off for hours", 1, [20, 20]],
])("%s", (_, checks, expected) => {
  expect(inMinutes(shareOut(perMinute(checks), { active: 100, quiet: 900 }, 2 * MINUTE))).toEqual(expected);
});

test("while the rate is enough the intervals keep within it, and they never go under the shortest wait", () => {
  const count = fc.integer({ min: 0, max: 100_000 });
  const property = fc.property(
    fc.integer({ min: 1, max: 50_000 }),
    count,
    count,
    fc.integer({ min: 1, max: 60 }),
    (checks, active, quiet, minutes) => {
      const intervals = shareOut(perMinute(checks), { active, quiet }, minutes * MINUTE);
      if (intervals.quiet < 20 * MINUTE)
        expect(active / intervals.active + quiet / intervals.quiet).toBeLessThanOrEqual(
          perMinute(checks) * 1.000001,
        );
      expect(intervals.active).toBeGreaterThanOrEqual(minutes * MINUTE);
      expect(intervals.quiet).toBeGreaterThanOrEqual(intervals.active);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("a project that released lately gets the shorter wait", () => {
  const [intervals, at] = [{ active: 2 * MINUTE, quiet: 9 * MINUTE }, new Date("2030-01-01T12:00:03Z")];
  const released = (days) => ({ lastReleaseAt: new Date(Date.now() - days * DAY) });
  expect(nextCheckAt(released(3), intervals, at)).toEqual(new Date("2030-01-01T12:02:00Z"));
  expect(nextCheckAt(released(90), intervals, at)).toEqual(new Date("2030-01-01T12:09:00Z"));
});
