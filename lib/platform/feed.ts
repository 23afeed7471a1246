import { hash } from "node:crypto";
import { generateAtomFeed } from "feedsmith";

export interface Feed {
  title: string;
  description: string | null;
  /** The page that it is the feed of, and its own address. */
  url: string;
  self: string;
  /** Its date while it has no entries. */
  since: Date;
  /** Newest first. `html` must be sanitised already. */
  entries: { title: string; url: string; at: Date; html: string }[];
}

/** A public Atom feed, or 304 for a reader that has it already. */
export function feedResponse(request: Request, { title, description, url, self, since, entries }: Feed) {
  const xml = generateAtomFeed({
    id: url,
    title: { value: title },
    subtitle: description ? { value: description } : undefined,
    updated: entries[0]?.at ?? since,
    authors: [{ name: title }],
    links: [{ href: url }, { href: self, rel: "self" }],
    entries: entries.map((entry) => ({
      id: entry.url,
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
    "cache-control": "public, max-age=300",
    "content-type": "application/atom+xml; charset=utf-8",
    "content-security-policy": "default-src 'none'",
  };
  const isCurrent = request.headers.get("if-none-match")?.includes(headers.etag);
  return new Response(isCurrent ? null : xml, { status: isCurrent ? 304 : 200, headers });
}
