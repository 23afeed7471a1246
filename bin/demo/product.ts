import { config } from "@/lib/platform/config";

export const callProduct = (path: string, init: RequestInit = {}) =>
  fetch(`http://${config().HOST}:${config().PORT}${path}`, { ...init, redirect: "manual" });

/** Has the product check every project at once. */
export const tick = () =>
  callProduct("/api/cron/tick?all=true", {
    method: "POST",
    headers: { authorization: `Bearer ${config().CRON_SECRET}` },
  });
