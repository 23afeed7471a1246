import { handle, json } from "@/lib/api/handle";
import { validate } from "@/lib/errors/validate";
import { ensureSchedule } from "@/lib/scheduling/ensure-schedule";
import { identifyScheduler } from "@/lib/tick/authorize";

import { tick, tickQuery } from "@/lib/tick/tick";

export const maxDuration = 300;

export const POST = handle(async ({ request, query }) => {
  // The daily cron is the safety net, and a lost schedule is one of the things that it catches.
  if ((await identifyScheduler(request)) === "cron") await ensureSchedule();
  return json(await tick(validate(tickQuery, query)));
});

export const GET = POST;
