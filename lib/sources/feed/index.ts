import { now } from "@/lib/platform/clock";
import { htmlAsNotes, htmlAsText } from "@/lib/markdown";
import { titleVersioning } from "@/lib/versions";
import { fingerprintOf } from "../common/list-window";
import type { HostClient } from "../common/host/client";
import { asUrl, SCHEME } from "../common/host/name";
import { hostSource } from "../common/host";
import { tidyPasted } from "../common/names";
import type { Listed, Reading, Watch } from "../source";
import { upstreamText, webUrl } from "../common/upstream-text";
import { readDocument, type Item } from "./document";

const LONGEST_URL = 1000;
const MOST_ENTRIES = 500;
const LONGEST_HTML = 60_000;
/** Making notes is the costly part, and older entries are seldom read. */
const MOST_WITH_NOTES = 50;

const LOOKS_LIKE_FEED = /\.(?:xml|atom|rss|rdf)$|\b(?:feeds?|rss2?|atom)\b/i;

interface Cursor {
  etag?: string;
  lastModified?: string;
  fingerprint: string;
}

/** Its whole address. With nothing before it, an address must look like a feed's. */
function parseName(pasted: string) {
  const text = tidyPasted(pasted);
  const stated = /^feed:(?:\/\/)?\s*(\S+)$/i.exec(text)?.[1];
  const url = stated ? asUrl(stated) : SCHEME.test(text) && !/\s/.test(text) ? URL.parse(text) : null;
  if (!url || url.username || url.password || /^(?!https?:)[a-z]+:\//i.test(stated ?? "")) return null;
  url.hash = "";
  const isFeed =
    stated || [url.hostname, url.pathname, url.search].some((part) => LOOKS_LIKE_FEED.test(part));
  // Or the name would lose it, as a closing quote, when it is read again.
  const name = url.href.replace(/'$/, "%27");
  return isFeed && name.length <= LONGEST_URL ? name : null;
}

const line = (text: string | undefined, length: number) =>
  upstreamText(length).parse(text?.replace(/\s+/g, " ").trim() ?? "");

/** A page that the feed names. It is never the feed's own address, nor has it that one's query. */
function pageAt(link: string | undefined, feed: URL) {
  const url = link ? URL.parse(link, feed.origin) : null;
  const isOwn = url?.origin === feed.origin && url.pathname === feed.pathname && url.search === feed.search;
  return isOwn ? undefined : webUrl.safeParse(url?.href).data;
}

function entriesOf(items: Item[], feed: URL, site: string) {
  const dated = items.map((item) => ({ ...item, time: Date.parse(item.date ?? "") }));
  const newest = dated.sort((a, b) => (b.time || 0) - (a.time || 0)).slice(0, MOST_ENTRIES);
  // Some changelogs give every entry the same link. It stays the id of the oldest, which had it first.
  const oldestAt = new Map(newest.map(({ link }, index) => [link, index]));
  const entries = newest.flatMap(({ id, title, link, html = "", time }, index): Listed[] => {
    const identity =
      id ?? (link && oldestAt.get(link) === index ? link : title && [link, title].join(" ").trim());
    if (!identity) return [];
    const url = pageAt(link, feed) ?? site;
    const content = upstreamText(LONGEST_HTML).parse(html);
    const words = title ?? htmlAsText(content.slice(0, 1000));
    return [
      {
        entryId: fingerprintOf(identity),
        tag: line(words, 100) || "Untitled",
        title: line(title, 500) || null,
        url,
        notes: index < MOST_WITH_NOTES ? htmlAsNotes(content, url) : undefined,
        // One that is dated ahead is out already, as it is in the feed.
        publishedAt: time > 0 && time <= now().getTime() ? new Date(time) : null,
      },
    ];
  });
  // Oldest first, so that of two with one title it is the later that is numbered.
  return entries.reverse();
}

async function read(client: HostClient, { name, cursor: given }: Watch): Promise<Reading> {
  const before = given as Cursor | null;
  const accept = "application/atom+xml, application/rss+xml, application/xml;q=0.9, */*;q=0.8";
  const { status, headers, bytes } = client.accept(
    await client.send(name, {
      headers: { accept, "if-none-match": before?.etag, "if-modified-since": before?.lastModified },
    }),
  );
  if (status === 304 && before) return { kind: "unchanged" };

  const { items = [], ...about } = await readDocument(bytes, headers.get("content-type"));
  const [etag, lastModified] = ["etag", "last-modified"].map((header) => headers.get(header) ?? undefined);
  const cursor: Cursor = { etag, lastModified, fingerprint: fingerprintOf([about, items]) };
  if (cursor.fingerprint === before?.fingerprint) return { kind: "unchanged", cursor };

  const feed = new URL(name);
  const url = pageAt(about.link, feed) ?? feed.origin;
  const title = line(about.title, 100);
  return {
    kind: "read",
    facts: {
      upstreamId: fingerprintOf(name),
      name,
      url,
      stars: null,
      archived: false,
      title: title && !title.includes("://") ? title : feed.host,
      description: line(about.description, 500) || null,
    },
    // Entries scroll off, so none is ever missing.
    releases: { entries: entriesOf(items, feed, url), complete: false, removed: [] },
    tags: null,
    cursor,
  };
}

export const feed = hostSource({
  id: "feed",
  title: "Feed",
  holds: "feed",
  ruleOptions: [],
  parseName,
  keyOf: (name) => name,
  versioning: () => titleVersioning,
  hostOf: (name) => new URL(name).host,
  isUnlisted: () => true,
  withoutSecret: (name) => `${new URL(name).host}/…`,
  read,
});
