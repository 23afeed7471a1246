import { htmlEscape } from "escape-goat";
import type { Exchange, Reply } from "../http";
import { withEtag } from "./replies";

interface Entry {
  id: string;
  title: string;
  html: string;
  at: Date;
}

const SITE = "https://news.example";
const WINDOW = 10;

const atomEntry = ({ id, title, html, at }: Entry) =>
  htmlEscape`<entry><id>${id}</id><title>${title}</title><link href="${SITE}/${id}"/><updated>${at.toISOString()}</updated><content type="html">${html}</content></entry>`;

const rssItem = ({ id, title, html, at }: Entry) =>
  htmlEscape`<item><guid isPermaLink="false">${id}</guid><title>${title}</title><link>${SITE}/${id}</link><pubDate>${at.toUTCString()}</pubDate><description>${html}</description></item>`;

export class Feed {
  /** Newest first. Only the first few are shown. */
  entries: Entry[] = [];
  /** Served in place of the entries. */
  raw?: { bytes: string | Buffer; contentType?: string };

  constructor(
    readonly url: string,
    private readonly format: "atom" | "rss",
  ) {}

  post(title: string, options: Partial<Entry> = {}) {
    this.entries.unshift({
      id: `post-${this.entries.length + 1}`,
      title,
      html: "",
      at: new Date(),
      ...options,
    });
    return this;
  }

  answer(exchange: Exchange): Reply {
    const shown = this.entries.slice(0, WINDOW);
    const document =
      this.format === "atom"
        ? `<feed xmlns="http://www.w3.org/2005/Atom"><title>Acme news</title><link rel="self" href="${htmlEscape(this.url)}"/><link href="${SITE}/"/>${shown.map(atomEntry).join("")}</feed>`
        : `<rss version="2.0"><channel><title>Acme news</title><link>${SITE}/</link>${shown.map(rssItem).join("")}</channel></rss>`;
    const { bytes, contentType = `application/${this.format}+xml` } = this.raw ?? {
      bytes: `<?xml version="1.0" encoding="utf-8"?>${document}`,
    };
    return withEtag(exchange, { status: 200, headers: { "content-type": contentType }, json: bytes });
  }
}
