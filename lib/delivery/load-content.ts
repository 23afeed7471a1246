import { isPlain, PROJECT_FIELD, type Content, type Notice, type ReleaseNews } from "@/lib/channels/content";
import { db, type DeliveryKind, type Event, type Project, type Release } from "@/lib/platform/db";
import { sampleRelease } from "@/lib/projects/sample-release";
import { compareTags } from "@/lib/versions";

/** All that decides what a message says. */
export interface Subject {
  kind: DeliveryKind;
  projectId: number;
  eventIds: number[];
}

function newsOf(kind: ReleaseNews["kind"], release: Release): ReleaseNews {
  const { tag, title, notes, url, publishedAt, prerelease, backport, bump } = release;
  return { kind, tag, title, notes, url, publishedAt, prerelease, backport, bump };
}

function noticeOf({ kind, subject }: Event, project: Project): Notice[] {
  if (kind === "moved") return [{ kind, formerName: subject }];
  if (kind === "tagsAhead") return [{ kind, tag: project.tagAhead ?? subject }];
  return kind === "gone" || kind === "blocked" || kind === "failing" ? [{ kind }] : [];
}

/** The project's latest leads, then stable releases, then backports, then prereleases; each newest first. */
function byImportance(project: Project) {
  const rank = (news: ReleaseNews) =>
    news.tag === project.latestTag ? 0 : news.prerelease ? 3 : news.backport ? 2 : 1;
  return (a: ReleaseNews, b: ReleaseNews) =>
    rank(a) - rank(b) ||
    Number(b.publishedAt) - Number(a.publishedAt) ||
    compareTags(project.name, b.tag, a.tag);
}

/** What to say, and for news the time of its oldest event. */
export async function loadContent(subject: Subject) {
  const where = { id: { in: subject.eventIds } };
  const events =
    subject.kind === "event"
      ? await db().event.findMany({ where, include: { release: true }, orderBy: { at: "asc" } })
      : [];
  return { content: await contentOf(subject, events), happenedAt: events[0]?.at.getTime() ?? null };
}

async function contentOf(
  { kind, projectId }: Subject,
  events: (Event & { release: Release | null })[],
): Promise<Content> {
  if (isPlain(kind)) return { kind };
  if (kind === "confirmation") return { kind, project: { source: "", name: PROJECT_FIELD, url: "" } };
  const row = await db().project.findUniqueOrThrow({ where: { id: projectId } });
  const project = { source: row.source, name: row.name, url: row.url };
  if (kind === "sample") {
    const release = await sampleRelease(row);
    if (!release) throw new Error("The project has no release to show.");
    return {
      kind: "news",
      project,
      releases: [newsOf(release.bare ? "tagged" : "released", release)],
      notices: [],
      sample: true,
    };
  }

  // A tag that has become a release since is told as the release.
  const releases = events.flatMap(({ kind, release }) =>
    release
      ? newsOf(kind === "tagged" && !release.bare ? "released" : (kind as ReleaseNews["kind"]), release)
      : [],
  );
  const notices = events.flatMap((event) => noticeOf(event, row));
  return { kind: "news", project, releases: releases.sort(byImportance(row)), notices, sample: false };
}
