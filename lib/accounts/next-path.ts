const HOME = "/dashboard";
const MAX_LENGTH = 2000;
const ANY_SITE = "http://site.invalid";

/** Where to go after signing in: the path that was asked for if it is of this site, else the dashboard. */
export function nextPath(asked: unknown) {
  const isPath = typeof asked === "string" && asked.startsWith("/") && asked.length <= MAX_LENGTH;
  const url = isPath ? URL.parse(asked, ANY_SITE) : null;
  // "/.//host" becomes "//host", which a browser reads as another site.
  return url?.origin === ANY_SITE && !url.pathname.startsWith("//") ? url.pathname + url.search : HOME;
}
