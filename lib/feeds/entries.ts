import { hash } from "node:crypto";
import { htmlEscape } from "escape-goat";
import { LRUCache } from "lru-cache";
import { renderNotes, type NotesOptions } from "@/lib/markdown";
import { db, type Project, type Release } from "@/lib/platform/db";
import type { Feed } from "@/lib/platform/feed";
import { shownName } from "@/lib/sources";
import { asSeenWith, enrichmentsFor } from "@/lib/summaries/named-repository";
import { linkBaseOf } from "@/lib/summaries/view-summary";
import type { Chosen } from "./choose-releases";

const MAX_NOTES_BYTES = 10_000;

// Readers ask for the same entries again and again, and rendering is most of the work.
const rendered = new LRUCache<string, string, { notes: string; options: NotesOptions }>({
  maxSize: 4_000_000,
  sizeCalculation: (html) => html.length + 100,
  memoMethod(_key, _stale, { context: { notes, options } }) {
    const { html, truncated } = renderNotes(notes, options);
    return truncated ? `${html}<p>…</p>` : html;
  },
});

/** Made of what upstream keeps: names change, and so do the ids of both rows. */
function entryId({ source, upstreamId, key }: Project, { entryId, tag }: Release) {
  const digest = hash("sha256", JSON.stringify([source, upstreamId ?? key, entryId ?? tag]));
  return digest.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "urn:uuid:$1-$2-8$3-8$4-$5");
}

function titleOf(project: Project, { tag, prerelease, backport }: Release) {
  const mark = prerelease ? " (prerelease)" : backport ? " (backport)" : "";
  return `${shownName(project)} ${tag}${mark}`;
}

/** These releases as a feed's entries, in the same order. */
export async function entriesOf(chosen: Chosen[]): Promise<Feed["entries"]> {
  const rows = await db().release.findMany({
    where: { id: { in: chosen.map(({ id }) => id) } },
    include: {
      project: true,
      enrichments: enrichmentsFor(...chosen.flatMap(({ repository }) => repository ?? [])),
    },
  });
  return chosen.flatMap(({ id, at, repository }) => {
    const row = rows.find((each) => each.id === id);
    if (!row) return [];
    const release = asSeenWith(row, repository);
    const { project, tag, title, url } = release;
    const place = linkBaseOf(project, tag, release.enrichments[0]);
    const context = { notes: release.notes ?? "", options: { ...place, maxBytes: MAX_NOTES_BYTES } };
    const html = [
      title && title !== tag ? htmlEscape`<h2>${title}</h2>` : "",
      rendered.memo(hash("sha256", JSON.stringify(context)), { context }),
      htmlEscape`<p><a href="${url}">View the release</a></p>`,
    ].join("");
    return { id: entryId(project, release), title: titleOf(project, release), url, at, html };
  });
}
