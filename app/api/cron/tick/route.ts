import { bearerToken } from "@/lib/accounts/actor";
import { handle, json } from "@/lib/api/handle";
import { AppError } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { config } from "@/lib/platform/config";
import { matchesSecret } from "@/lib/platform/secrets";
import { tick, tickQuery } from "@/lib/tick/tick";

export const POST = handle(async ({ request, query }) => {
  if (!matchesSecret(bearerToken(request.headers), config().CRON_SECRET)) throw new AppError("bad_signature");
  return json(await tick(validate(tickQuery, query)));
});

export const GET = POST;
