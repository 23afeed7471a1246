"use client";

import { createContext, use } from "react";

const UNITS = [
  ["year", 365 * 86_400],
  ["month", 30.4 * 86_400],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

const relative = new Intl.RelativeTimeFormat("en");

export const TimeZone = createContext("UTC");

// Making a format costs more than rendering a row.
const formats = new Map<string, Intl.DateTimeFormat>();

function formatIn(timeZone: string) {
  const format =
    formats.get(timeZone) ??
    new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeStyle: "long", timeZone });
  formats.set(timeZone, format);
  return format;
}

function ago(time: Date, due?: boolean) {
  const seconds = (Date.now() - time.getTime()) / 1000;
  const [unit, length] = UNITS.find(([, length]) => Math.abs(seconds) >= length) ?? [];
  if (unit) return relative.format(-Math.trunc(seconds / length), unit);
  return due || seconds < -5 ? "in a moment" : "just now";
}

/** "3 days ago" or "in 2 hours", with the exact time on hover. What is `due` is still to come, however near. */
export function RelativeTime({ time, due }: { time: Date | string; due?: boolean }) {
  const date = new Date(time);
  return (
    // The browser's clock may differ from the server's.
    <time
      dateTime={date.toISOString()}
      title={formatIn(use(TimeZone)).format(date)}
      className="whitespace-nowrap"
      suppressHydrationWarning
    >
      {ago(date, due)}
    </time>
  );
}
