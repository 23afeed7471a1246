import { htmlEscape } from "escape-goat";
import type { parseFeed } from "feedsmith";
import { htmlAsText } from "@/lib/markdown";
import { refused } from "../common/host/client";

/** What all the formats have in common. */
export interface Item {
  id?: string;
  title?: string;
  link?: string;
  html?: string;
  date?: string;
}

type AtomText = { value?: string; type?: string } | undefined;

const isMarkup = (text: AtomText) => /html/.test(text?.type ?? "");
const atomText = (text: AtomText) => (isMarkup(text) ? htmlAsText(text?.value ?? "") : text?.value);
const plainAsHtml = (text?: string) => text && htmlEscape(text).replaceAll("\n", "<br>");
const atomHtml = (text: AtomText) => (isMarkup(text) ? text?.value : plainAsHtml(text?.value));
const atomLink = (links?: { href?: string; rel?: string }[]) =>
  links?.find(({ rel = "alternate" }) => rel === "alternate")?.href;

/** The header's, or else the declaration's. A byte-order mark overrules both. */
const charsetOf = (bytes: Buffer, contentType: string | null) =>
  /\bcharset="?([\w.:-]+)/i.exec(contentType ?? "")?.[1] ??
  /^\s*<\?xml[^>]*encoding=["']([\w.:-]+)/.exec(bytes.toString("latin1", 0, 200))?.[1];

function inCommon({ format, feed }: ReturnType<typeof parseFeed<string>>): {
  title?: string;
  description?: string;
  link?: string;
  items?: Item[];
} {
  if (format === "atom") {
    const items = feed.entries?.map((entry) => ({
      id: entry.id,
      title: atomText(entry.title),
      link: atomLink(entry.links),
      html: atomHtml(entry.content) ?? atomHtml(entry.summary),
      date: entry.published ?? entry.updated,
    }));
    return {
      title: atomText(feed.title),
      description: atomText(feed.subtitle),
      link: atomLink(feed.links),
      items,
    };
  }
  if (format === "json") {
    const items = feed.items?.map((item) => ({
      id: item.id,
      title: item.title,
      link: item.url,
      date: item.date_published,
      html: item.content_html ?? plainAsHtml(item.content_text),
    }));
    return { title: feed.title, description: feed.description, link: feed.home_page_url, items };
  }
  const items = feed.items?.map((item) => ({
    id: "guid" in item ? item.guid?.value : undefined,
    title: item.title,
    link:
      item.link ??
      ("guid" in item && item.guid?.isPermaLink !== false
        ? item.guid?.value?.match(/^https?:.*/)?.[0]
        : undefined),
    html: item.content?.encoded ?? item.description,
    date: ("pubDate" in item ? item.pubDate : undefined) ?? item.dc?.dates?.[0],
  }));
  return { title: feed.title, description: feed.description, link: feed.link, items };
}

/** The parser keeps everything else waiting, for about a second to a million tags. */
const MOST_TAGS = 250_000;

function refusalOf(text: string) {
  // Only in the prolog: further on it is an entry's text. The parser expands none, so none could be shown.
  if (text.slice(0, text.search(/<[a-z]/i)).includes("<!ENTITY"))
    return "The feed declares XML entities, which are refused.";
  if (text.split("<", MOST_TAGS + 2).length > MOST_TAGS + 1)
    return `The feed has more than ${MOST_TAGS.toLocaleString("en")} tags.`;
  return null;
}

export async function readDocument(bytes: Buffer, contentType: string | null) {
  const { parseFeed } = await import("feedsmith");
  // Node 20's own decoder garbles the quotes and dashes of Windows-1252.
  const { legacyHookDecode } = await import("@exodus/bytes/encoding.js");
  let refusal;
  try {
    const text = legacyHookDecode(bytes, charsetOf(bytes, contentType));
    refusal = refusalOf(text);
    if (!refusal) return inCommon(parseFeed(text));
  } catch {
    refusal = "The reply could not be read as an Atom or RSS feed.";
  }
  throw refused(refusal);
}
