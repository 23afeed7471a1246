import { hash } from "node:crypto";
import { generateAtomFeed } from "feedsmith";

export interface Feed {
  title: string;
  description: string | null;
  /** The page that it is the feed of, and its own address. */
  url: string;
  self: string;
  /** Its address is all that protects it, so no shared cache may keep it. */
  secret?: boolean;
  /** Its date while it has no entries. */
  since: Date;
  /** Newest first. `html` must be sanitised already. The `id` is the `url` unless given. */
  entries: { id?: string; title: string; url: string; at: Date; html: string }[];
}

/** An Atom feed, or 304 for a reader that has it already. */
export function feedResponse(
  request: Request,
  { title, description, url, self, secret, since, entries }: Feed,
) {
  const xml = generateAtomFeed({
    id: url,
    title: { value: title },
    subtitle: description ? { value: description } : undefined,
    updated: entries[0]?.at ?? since,
    authors: [{ name: title }],
    links: [{ href: url }, { href: self, rel: "self" }],
    entries: entries.map((entry) => ({
      id: entry.id ?? entry.url,
      title: { value: entry.title },
      published: entry.at,
      updated: entry.at,
      links: [{ href: entry.url }],
      content: { value: entry.html, type: "html" },
    })),
    // XML has no way to write these.
  }).replace(/[^\t\n\r\x20-\ufffd]/g, "");
  const headers = {
    etag: `"${hash("sha1", xml, "base64url")}"`,
    "cache-control": secret ? "private, no-cache" : "public, max-age=300",
    "content-type": "application/atom+xml; charset=utf-8",
    "content-security-policy": "default-src 'none'",
  };
  const isCurrent = request.headers.get("if-none-match")?.includes(headers.etag);
  return new Response(isCurrent ? null : xml, { status: isCurrent ? 304 : 200, headers });
}
