import { NextResponse, type NextRequest } from "next/server";
import { pageHeaders } from "@/lib/api/page-headers";

// Passing through here more than halves a route's speed, so only pages do.
export const config = {
  matcher: [
    "/((?!api/|slack/|discord/|api-docs$|api-docs/|createUser$|subscription/|post/|feeds/|newsletters/[^/]+/feed\\.xml$|_next/static/|(?:health|healthcheck|ready|metrics|icon\\.svg|badge\\.svg)$).*)",
    // And the rare call with an escape in its path, which may be broken.
    "/((?:api|feeds)/.*%.*)",
  ],
};

/** The composer and the archive, and whatever leads to them without loading a page. */
const SHOWS_POSTS = /^\/(dashboard|newsletters)(\/|$)/;

function isDecodable(path: string) {
  try {
    return !!decodeURIComponent(path);
  } catch {
    return false;
  }
}

/** Gives each page the headers that depend on the request or on settings. next.config.ts has the fixed ones. */
export function proxy({ headers: given, nextUrl }: NextRequest) {
  // Next.js would answer 500.
  if (!isDecodable(nextUrl.pathname))
    return NextResponse.json({ error: "Malformed address" }, { status: 400 });
  if (/^\/(api|feeds)\//.test(nextUrl.pathname)) return;
  // eslint-disable-next-line no-restricted-syntax -- The build fixes this value. React's debugging needs `eval`.
  const allowsEval = process.env.NODE_ENV === "development";
  const security = pageHeaders({ allowsEval, showsPosts: SHOWS_POSTS.test(nextUrl.pathname) });
  // Next.js finds the nonce for its scripts in the request's copy of the policy.
  const headers = new Headers(given);
  headers.set("content-security-policy", security["Content-Security-Policy"]);
  headers.set("x-page-path", nextUrl.pathname + nextUrl.search);
  return NextResponse.next({ request: { headers }, headers: security });
}
