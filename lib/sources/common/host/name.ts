// A name is `path` on the usual host, `host[:port]/path` on another, and `http://host[:port]/path` without TLS.

/** A page's path loses one of two slashes, so one will do. */
export const SCHEME = /^https?:\/\/?/i;

export const looksLikeHost = (segment: string) => /[.:]|^localhost$/.test(segment);

/** As Docker does, these are taken to have no TLS. */
const LOOPBACK = /^(?:localhost|127(?:\.\d+){3})(?:[:/]|$)/i;

export function asUrl(text: string) {
  const url = URL.parse(SCHEME.test(text) ? text : `${LOOPBACK.test(text) ? "http" : "https"}://${text}`);
  // To the parser `..` is a host.
  return url?.hostname.startsWith(".") ? null : url;
}

/** How a name on that host begins: with its scheme, unless that goes without saying. */
export const siteOf = ({ protocol, host, origin }: URL) =>
  protocol === "https:" && looksLikeHost(host) && !LOOPBACK.test(host) ? host : origin;

/** The site and the path of a name whose host is spelled out. */
export function splitSite(name: string) {
  const url = asUrl(name)!;
  return { host: url.host, origin: url.origin, path: url.pathname.slice(1) };
}

/** The path of a package URL of one of these types, its version, and the host that it names. */
export function readPackageUrl(text: string, types: string[]) {
  const url = /^pkg:/i.test(text) ? URL.parse(text) : null;
  const [, type = "", path = "", version] = /^\/*([^/]+)\/([^@]+)(?:@(.*))?$/.exec(url?.pathname ?? "") ?? [];
  if (!url || !types.includes(type.toLowerCase())) return null;
  const site = url.searchParams.get("repository_url")?.replace(/\/+$/, "");
  return { type: type.toLowerCase(), path, site, version: url.searchParams.get("tag") ?? version };
}
