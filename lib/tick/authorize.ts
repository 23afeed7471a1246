import { bearerToken } from "@/lib/accounts/actor";
import { readBody } from "@/lib/api/body";
import { AppError } from "@/lib/errors";
import { config } from "@/lib/platform/config";
import { isSignedByQStash, tickUrl } from "@/lib/platform/qstash";
import { matchesSecret } from "@/lib/platform/secrets";

/** Which scheduler is calling the tick. Anyone else is refused. */
export async function identifyScheduler(request: Request) {
  if (matchesSecret(bearerToken(request.headers), config().CRON_SECRET)) return "cron";
  // QStash signs the public address, which a proxy may have changed in the request.
  const url = tickUrl() + new URL(request.url).search;
  const body = (await readBody(request)).toString();
  if (await isSignedByQStash(request.headers.get("upstash-signature"), url, body)) return "qstash";
  throw new AppError("bad_signature");
}
