import {
  isPlain,
  PROJECT_FIELD,
  type Content,
  type Notice,
  type ProjectNews,
  type ReleaseNews,
} from "@/lib/channels/content";
import { postContent } from "@/lib/newsletters/posts/post-content";
import {
  db,
  type DeliveryKind,
  type Enrichment,
  type Event,
  type Project,
  type Release,
} from "@/lib/platform/db";
import { sampleRelease } from "@/lib/projects/sample-release";
import { shownName, versioningOf } from "@/lib/sources";
import { noticesOf, withRuns, type FullFinding, type StackRun } from "@/lib/stacks/news/runs";
import { asSeenWith, enrichmentsFor } from "@/lib/summaries/named-repository";
import { notesPlaceOf, summaryOf } from "@/lib/summaries/view-summary";

/** All that decides what a message says. */
export interface Subject {
  kind: DeliveryKind;
  /** For a sample. */
  projectId: number;
  eventIds: number[];
  /** By event, the repository that its follower named. */
  named?: Record<number, string>;
  /** By project, what the destination's stacks run. */
  runs?: Record<number, StackRun[]>;
  /** `post:ID`. A test's has more after that, since a draft changes. */
  postKey?: string;
}

export type FullEvent = Event & {
  project: Project;
  release: (Release & { enrichments: Enrichment[] }) | null;
  finding: FullFinding | null;
};

function newsOf(kind: ReleaseNews["kind"], release: Release, enrichment?: Enrichment): ReleaseNews {
  const { tag, title, notes, url, publishedAt, prerelease, backport, bump, previous } = release;
  const { notesUrl = null, compareUrl = null } = enrichment ?? {};
  return {
    kind,
    tag,
    title,
    notes,
    url,
    publishedAt,
    prerelease,
    backport,
    bump,
    previous,
    notesUrl,
    compareUrl,
    summary: summaryOf(enrichment),
    notesPlace: notesPlaceOf(enrichment),
  };
}

const infoOf = (project: Project) => ({ source: project.source, name: shownName(project), url: project.url });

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
    versioningOf(project).compare(b.tag, a.tag);
}

export const namedBy = (deliveries: { eventId: number | null; repository: string | null }[]) =>
  Object.fromEntries(
    deliveries.flatMap(({ eventId, repository }) => (repository ? [[eventId, repository]] : [])),
  );

export const runsBy = (deliveries: { projectId: number; runs: StackRun[] | null }[]) =>
  Object.fromEntries(deliveries.flatMap(({ projectId, runs }) => (runs ? [[projectId, runs]] : [])));

export async function loadEvents(ids: number[], named: Subject["named"] = {}): Promise<FullEvent[]> {
  const events = await db().event.findMany({
    where: { id: { in: ids } },
    include: {
      project: true,
      finding: { include: { stack: { select: { name: true, workspaceId: true } } } },
      release: { include: { enrichments: enrichmentsFor(...Object.values(named)) } },
    },
    orderBy: { at: "asc" },
  });
  return events.map((event) => ({
    ...event,
    release: event.release && asSeenWith(event.release, named[event.id]),
  }));
}

/** What to say, and for news the time of its oldest event. */
export async function loadContent(subject: Subject) {
  const events = subject.kind === "event" ? await loadEvents(subject.eventIds, subject.named) : [];
  return { content: await contentOf(subject, events), happenedAt: events[0]?.at.getTime() ?? null };
}

/** The news in one project's events. */
export function sectionOf(events: FullEvent[], runs?: StackRun[]): ProjectNews {
  const { project } = events[0]!;
  const releases = events.flatMap(({ kind, release }) => {
    if (!release) return [];
    // A tag that has become a release since is told as the release.
    const told = kind === "tagged" && !release.bare ? "released" : (kind as ReleaseNews["kind"]);
    return newsOf(told, release, release.enrichments[0]);
  });
  const findings = events.flatMap(({ finding }) => finding ?? []);
  const notices = [...noticesOf(findings), ...events.flatMap((event) => noticeOf(event, project))];
  const news = { project: infoOf(project), releases: releases.sort(byImportance(project)), notices };
  return withRuns({ ...news, stack: findings[0]?.stack.name }, project, runs);
}

async function sampleOf(projectId: number): Promise<Content> {
  const project = await db().project.findUniqueOrThrow({ where: { id: projectId } });
  const release = await sampleRelease(project);
  if (!release) throw new Error("The project has no release to show.");
  const releases = [newsOf(release.bare ? "tagged" : "released", release)];
  return { kind: "news", project: infoOf(project), releases, notices: [], sample: true };
}

async function contentOf({ kind, projectId, postKey, runs }: Subject, events: FullEvent[]): Promise<Content> {
  if (postKey) return postContent(kind, Number(postKey.split(":")[1]));
  if (isPlain(kind)) return { kind };
  if (kind === "confirmation" || kind === "signUp")
    return {
      kind: "confirmation",
      project: { source: "", name: PROJECT_FIELD, url: "" },
      newsletter: kind === "signUp",
    };
  if (kind === "sample") return sampleOf(projectId);
  if (events.length === 0) throw new Error("Its news is no longer kept.");
  const projectIds = [...new Set(events.map((event) => event.projectId))];
  const sections = projectIds.map((id) =>
    sectionOf(
      events.filter((event) => event.projectId === id),
      runs?.[id],
    ),
  );
  return sections.length > 1
    ? { kind: "digest", sections }
    : { kind: "news", ...sections[0]!, sample: false };
}
