// next-auth speaks to providers and writes the cookie. Who gets a session is decided in lib/accounts.
import { skipCSRFCheck } from "@auth/core";
import NextAuth, { type NextAuthConfig } from "next-auth";
import Credentials from "next-auth/providers/credentials";
import type { NextRequest } from "next/server";
import { sessionCookieName, sessionIdIn } from "@/lib/accounts/authenticate";
import { nextPath } from "@/lib/accounts/next-path";
import { endSession, SESSION_LASTS } from "@/lib/accounts/sessions";
import { signInWithProvider } from "@/lib/accounts/sign-in-with-provider";
import { AppError } from "@/lib/errors";
import { SECOND } from "@/lib/platform/clock";
import { config, required } from "@/lib/platform/config";
import { log } from "@/lib/platform/log";
import { authProviders } from "./auth-providers";
import { isFromAnotherSite } from "./handle";

const callbacks: NextAuthConfig["callbacks"] = {
  // What next-auth calls the user's id is here the id of their new Session.
  async signIn({ user, account, profile }) {
    if (account?.type === "credentials") return true;
    const outcome = await signInWithProvider({
      provider: authProviders().find(({ id }) => id === account?.provider)!.issuer!,
      providerUserId: profile!.sub!,
      // Amazon Cognito gives it as a string.
      verifiedEmail: String(profile!.email_verified) === "true" ? profile!.email : null,
      name: profile!.name,
    });
    if ("refusal" in outcome) return `/login?error=${outcome.refusal}`;
    user.id = outcome.sessionId;
    return true;
  },
  jwt: ({ user }) => ({ sessionId: user.id }),
};

/**
 * Puts a request to next-auth, always as one to BASE_URL, whatever host the browser's headers name. Only this file
 * can, and it refuses other sites itself. With a `form`, it is a POST.
 */
function ask(
  request: Request,
  path: string,
  providers: NextAuthConfig["providers"],
  form?: Record<string, string>,
) {
  const { handlers } = NextAuth({
    providers,
    callbacks,
    secret: required("AUTH_SECRET"),
    trustHost: true,
    skipCSRFCheck,
    session: { strategy: "jwt", maxAge: SESSION_LASTS / SECOND },
    cookies: { sessionToken: { name: sessionCookieName() } },
    pages: { signIn: "/login", error: "/login" },
    logger: {
      error: (err) => log().warn({ err: (err.cause as { err?: Error })?.err ?? err }, "A sign-in failed"),
    },
  });
  const nextUrl = new URL(`/api/auth/${path}`, config().BASE_URL);
  const headers = { cookie: request.headers.get("cookie") ?? "" };
  // Not a NextRequest, which would turn 127.0.0.1 into localhost.
  const asked = new Request(nextUrl, {
    headers,
    ...(form && { method: "POST", body: new URLSearchParams(form) }),
  });
  return handlers.POST(Object.assign(asked, { nextUrl }) as NextRequest);
}

function configured(providerId: string) {
  const provider = authProviders().find(({ id }) => id === providerId);
  if (!provider) throw new AppError("not_found");
  return [provider];
}

export const goToProvider = (request: Request, providerId: string, next: unknown) =>
  ask(request, `signin/${providerId}`, configured(providerId), { callbackUrl: nextPath(next) });

export const returnFromProvider = (request: Request, providerId: string) =>
  ask(request, `callback/${providerId}${new URL(request.url).search}`, configured(providerId));

/** Sends the browser on with next-auth's cookies. Relative, so that it stays on the host that has them. */
function onTo(location: string, { headers }: Response) {
  const cookies = headers.getSetCookie().map((cookie): [string, string] => ["set-cookie", cookie]);
  return new Response(null, { status: 303, headers: [["location", location], ...cookies] });
}

/** Signs the browser in with the session that a mailed link gives, in place of any that it had. */
export async function signInByMail(
  request: Request,
  redeem: () => Promise<{ sessionId: string; next: string }>,
) {
  // Or another site could sign a visitor in to an account of its own.
  if (isFromAnotherSite(request)) throw new AppError("forbidden");
  const { sessionId, next } = await redeem();
  await endSession(await sessionIdIn(request.headers));
  const provider = Credentials({ authorize: () => ({ id: sessionId }) });
  return onTo(next, await ask(request, "callback/credentials", [provider], {}));
}

export async function signOut(request: Request) {
  if (isFromAnotherSite(request)) throw new AppError("forbidden");
  await endSession(await sessionIdIn(request.headers));
  return onTo("/login", await ask(request, "signout", [], {}));
}
