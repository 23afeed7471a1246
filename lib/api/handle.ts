import { identify, type Actor } from "@/lib/accounts/actor";
import { AppError, errorTable, isAppError } from "@/lib/errors";
import { msUntil, SECOND } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { log } from "@/lib/platform/log";

export const json = (body: unknown, status = 200, headers?: Record<string, string>) =>
  Response.json(body, { status, headers: { "cache-control": "no-store", ...headers } });

/** Relative, so that it holds behind any proxy. */
export const seeOther = (location: string) => new Response(null, { status: 303, headers: { location } });

/** Whether a browser made this request for a page of another site, or of another port of this host. */
export function isFromAnotherSite({ headers }: Request) {
  const [site, origin] = [headers.get("sec-fetch-site"), headers.get("origin")];
  if (site) return site !== "same-origin" && site !== "none";
  // Browsers send the header above only over HTTPS and to loopback.
  return !!origin && origin !== config().BASE_URL && URL.parse(origin)?.host !== headers.get("host");
}

/** An error that is safe to show. Anything unforeseen is logged, and shown as no more than that. */
export function toAppError(error: unknown) {
  if (isAppError(error)) return error;
  log().error({ err: error }, "A request failed");
  return new AppError("internal");
}

export const retryAfterSeconds = (retryAt: Date) => String(Math.max(1, Math.ceil(msUntil(retryAt) / SECOND)));

function errorResponse({ code, message, extra: { details, retryAt } }: AppError) {
  const retryAfter = retryAt && { "retry-after": retryAfterSeconds(retryAt) };
  return json({ error: message, details }, errorTable[code].status, retryAfter);
}

interface Call<Params> {
  request: Request;
  actor: Actor;
  params: Params;
  query: Record<string, string>;
}

/** A route handler that knows who is calling, and answers every error from the one table. */
export function handle<Params>(respond: (call: Call<Params>) => Promise<Response>) {
  return async (request: Request, context: { params: Promise<Params> }) => {
    try {
      const query = Object.fromEntries(new URL(request.url).searchParams);
      return await respond({
        request,
        actor: identify(request.headers),
        params: await context.params,
        query,
      });
    } catch (error) {
      return errorResponse(toAppError(error));
    }
  };
}
