import { renderNotes } from "@/lib/markdown";
import { db, type Project } from "@/lib/platform/db";
import { toPage } from "@/lib/platform/paging";
import { MAX_NOTES_BYTES, PAGE } from "./limits";
import { repositoryOf, type Version } from "./way";

/** A package's notes were published in its repository, and their links lead there. */
function placeOf(project: Project, { tag, repositoryUrl, repositoryTag }: Version) {
  return repositoryUrl && repositoryTag
    ? {
        projectUrl: repositoryUrl,
        tag: repositoryTag,
        source: repositoryOf(project)?.repository.split(":")[0],
      }
    : { projectUrl: project.url, tag, source: project.source };
}

/** The notes of the versions that follow `after`, as many as fit on a page. */
export async function loadNotesPage(project: Project, versions: Version[], after?: string) {
  const rest = versions.slice(versions.findIndex(({ tag }) => tag === after) + 1);
  let weight = 0;
  const fitting = rest.filter(({ bytes }) => (weight += Math.min(bytes ?? 0, MAX_NOTES_BYTES)) <= PAGE.bytes);
  const { items, next } = toPage(rest, Math.min(fitting.length, PAGE.versions), ({ tag }) => tag);
  const rows = await db().release.findMany({
    where: { id: { in: items.map(({ id }) => id) } },
    select: { id: true, notes: true },
  });
  const stored = new Map(rows.map(({ id, notes }) => [id, notes]));
  return {
    next,
    items: items.map((version) => {
      const options = { ...placeOf(project, version), maxBytes: MAX_NOTES_BYTES };
      const { html, truncated } = renderNotes(stored.get(version.id) ?? "", options);
      const { tag, prerelease, backport, withdrawn, deprecated, publishedAt, notesUrl, url } = version;
      return {
        version: tag,
        prerelease,
        backport,
        withdrawn,
        deprecated,
        html,
        truncated,
        publishedAt: publishedAt?.toISOString() ?? null,
        url: notesUrl ?? url,
      };
    }),
  };
}
