// The one clock is the process's `Date`. SQL never calls now(), so moving `Date` moves everything.

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export const now = () => new Date();
export const fromNow = (ms: number) => new Date(Date.now() + ms);
export const ago = (ms: number) => fromNow(-ms);
export const msUntil = (time: Date) => time.getTime() - Date.now();
export const msSince = (time: Date) => -msUntil(time);
/** A time that has passed is no wait. Node.js 22 and later would warn of it. */
export const sleep = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, Math.max(0, ms)));

export const floorTo = (time: Date, step: number) => new Date(Math.floor(time.getTime() / step) * step);

/** The wait after a number of failures in a row: `first`, growing by 60% each time, up to `longest`. */
export const backoff = (failures: number, first: number, longest: number) =>
  Math.min(first * 1.6 ** Math.max(0, failures - 1), longest);

export const latestOf = (time: Date, other?: Date | null) => (other && other > time ? other : time);
