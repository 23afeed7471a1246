import { compareValues } from "./order";
import { UNDATED, type Release } from "./release";

/** A stream's releases in one way of numbering, in ascending order. No release is ranked across series. */
export type Series = Release[];

/** A first number that doubles and grows by this much more starts another series: 1.20 to 2021.8 or 999.0. */
const LEAP = 50;
/** It takes this many releases to show that odd numbers are meant. */
const PROOF = 3;
/** Projects move to calendar versions more often than from them, so undated ones count this many times. */
const CALENDAR_WEIGHT = 4;

const leadOf = (release: Release) => release.version.numbers[0]!;

export function splitSeries(stream: Release[]): Series[] {
  const all: Series[] = [];
  for (const [i, release] of stream.entries()) {
    const last = stream[i - 1];
    if (last?.version.scheme === release.version.scheme && leadOf(release) <= 2 * leadOf(last) + LEAP) {
      all.at(-1)!.push(release);
    } else all.push([release]);
  }
  return all;
}

/** `2021.8.0` is one; `2021.08.15` could be any tag named after its day. */
function isCalendarVersion(release: Release): boolean {
  const [, month, day = 0] = release.version.numbers;
  const couldBeDay = month === undefined || (month >= 1 && month <= 12 && day >= 1 && day <= 31);
  return release.version.calendar && leadOf(release) > LEAP && !couldBeDay;
}

/** Dates, counters and huge numbers are what stray tags look like. */
function isOdd(series: Series): boolean {
  const first = series[0]!;
  return (first.version.scheme !== "dotted" || leadOf(first) > LEAP) && !series.some(isCalendarVersion);
}

export function isStray(series: Series): boolean {
  return series.length < PROOF && isOdd(series);
}

/** With no dates to go by, the series that has the most to show. */
function likeliest(all: Series[]): Series | undefined {
  const weigh = (series: Series) => {
    const undated = series.filter(({ time }) => time === UNDATED);
    if (undated.length === 0) return -1;
    if (isStray(undated)) return undated.length / PROOF;
    return (
      undated.length * (undated.length >= PROOF && undated.some(isCalendarVersion) ? CALENDAR_WEIGHT : 1)
    );
  };
  const ranked = all.map((series) => ({ series, weight: weigh(series) })).sort((a, b) => a.weight - b.weight);
  return ranked.findLast(({ weight }) => weight > 0)?.series;
}

function namesItsYear(release: Release): boolean {
  return (
    isCalendarVersion(release) && Math.abs(leadOf(release) - new Date(release.time).getUTCFullYear()) <= 1
  );
}

/** The series that a stream releases in now. Another takes over by releasing several times in a row. */
export function currentSeries(all: Series[]): Series | undefined {
  if (all.length < 2) return all[0];
  const rivals = all.map((series) => ({ series, odd: isOdd(series), dated: 0 }));
  const timeline = rivals
    .flatMap((rival) => rival.series.map((release) => ({ rival, release })))
    .filter(({ release }) => release.time !== UNDATED)
    .sort((a, b) => compareValues(a.release.time, b.release.time));

  const assumed = likeliest(all);
  let current = rivals.find(({ series }) => series === assumed);
  let inARow = 0;
  for (const [i, { rival, release }] of timeline.entries()) {
    inARow = timeline[i - 1]?.rival === rival ? inARow + 1 : 1;
    rival.dated++;
    const isFirst = release === rival.series[0];
    const settled = current && (current.odd ? isFirst && !isStray(current.series) : current.dated > 1);
    const needed = rival.odd ? PROOF : settled && !(isFirst && namesItsYear(release)) ? 2 : 1;
    if (!current || inARow >= needed) current = rival;
  }
  return current?.series;
}
