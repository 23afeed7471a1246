import { DAY, SECOND } from "./clock";

/** The milliseconds that a Retry-After header asks for, up to a day. It holds seconds or a date. */
export function readRetryAfter(header: string | null | undefined) {
  const asked = header ?? "";
  const wait = /^[a-z]/i.test(asked) ? Date.parse(asked) - Date.now() : parseFloat(asked) * SECOND;
  return Number.isNaN(wait) ? undefined : Math.min(Math.max(0, Math.ceil(wait)), DAY);
}
