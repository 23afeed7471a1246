import type { ProjectInfo, ReleaseNews } from "@/lib/channels/content";
import { renderNotes, webUrl, type RenderedNotes } from "@/lib/markdown";
import type { MailOptions } from "./layout";
import { showName, showTag } from "./one-line";
import { leadingFinding, runsInWords } from "./stack-words";
import { notesStyles } from "./theme";
import * as wording from "./wording";

const MAX_FEATURED = 3;
const MAX_LISTED = 200;
const MAX_NOTICES = 10;
const MAX_URL_BYTES = 1_000;
const LIST_SHARE = 2 / 3;
/** The markup around one listed release. */
const LIST_ITEM_BYTES = 60;

export interface ListedRelease {
  tag: string;
  url: string;
  badges: string[];
}

export interface FeaturedRelease extends ListedRelease {
  title: string | null;
  date: string | null;
  action: string;
  notes: RenderedNotes;
  summary: (RenderedNotes & { label: string }) | null;
  /** For a package: where the notes are, and its changes. */
  notesUrl: string;
  compareUrl: string | null;
}

/** All that a news mail says, cut to size and ready for both its HTML and its text. */
export interface NewsContent {
  subject: string;
  name: string;
  projectUrl: string;
  sampleLine: string | null;
  notices: wording.NoticeWords[];
  /** Whether the first notice is the heading, and not the first release. */
  noticeLeads: boolean;
  /** What the reader's stacks run. */
  runs: { line: string; briefUrl: string } | null;
  /** The first releases, shown with their notes. */
  featured: FeaturedRelease[];
  listed: ListedRelease[];
  /** Counts the releases that there is no room to name. */
  overflowLine: string | null;
  reason: string;
  unsubscribeUrl: string;
}

/** The list of further releases has first call on `room` bytes; the notes share what it leaves. */
export function fitNews(
  news: wording.News,
  { siteUrl, siteName, link }: MailOptions,
  room: number,
): NewsContent {
  const name = showName(news.project.name);
  const pageUrl = `${siteUrl}/projects/${news.project.source}/${news.project.name}`;
  const project = { ...news.project, url: webUrl(news.project.url) ?? siteUrl };
  const further = news.releases.slice(MAX_FEATURED);
  const { listed, bytes } = listReleases(further.slice(0, MAX_LISTED), project, room * LIST_SHARE);
  const unnamed = further.length - listed.length;

  return {
    subject: wording.newsSubject(news),
    name,
    projectUrl: project.url,
    sampleLine: news.sample ? "This is the sample you asked for. New releases will arrive like this." : null,
    notices: wording.describeNotices(news.notices, name, MAX_NOTICES).map((words, index) => {
      const projectPage = news.notices[index]!.kind === "tagsAhead" && {
        label: "Open the project’s page",
        url: pageUrl,
      };
      return projectPage ? { ...words, links: [projectPage] } : words;
    }),
    noticeLeads: news.releases.length === 0 || !!leadingFinding(news),
    runs: news.runs ? { line: `${runsInWords(news.runs)}.`, briefUrl: news.runs[0]!.briefUrl } : null,
    featured: featureReleases(news.releases.slice(0, MAX_FEATURED), project, room - bytes),
    listed,
    overflowLine: unnamed > 0 ? `And ${unnamed} more on the project’s page` : null,
    reason: wording.reasonOf(
      news.stack ? `follow the stack ${showName(news.stack)}` : `subscribed to ${name}`,
      siteName,
    ),
    unsubscribeUrl: link,
  };
}

function fitUrl(address: string | null) {
  const url = address && webUrl(address);
  return url && escapedBytes(url) <= MAX_URL_BYTES ? url : null;
}

function summarise(release: ReleaseNews, project: ProjectInfo): ListedRelease {
  return {
    tag: showTag(release.tag),
    url: fitUrl(release.url) ?? project.url,
    badges: wording.badges(release),
  };
}

function listReleases(releases: ReleaseNews[], project: ProjectInfo, room: number) {
  const listed: ListedRelease[] = [];
  let bytes = 0;
  for (const release of releases) {
    const item = summarise(release, project);
    const size = LIST_ITEM_BYTES + escapedBytes(item.tag + item.url + item.badges.join(", "));
    if (bytes + size > room) break;
    bytes += size;
    listed.push(item);
  }
  return { listed, bytes };
}

/** At least what `text` weighs once React has escaped it. */
function escapedBytes(text: string): number {
  return Buffer.byteLength(text.replace(/["&'<>]/g, "&quot;"));
}

/** Works from the last to the first, so that the lead gets the room that the others do not need. */
function featureReleases(releases: ReleaseNews[], project: ProjectInfo, room: number): FeaturedRelease[] {
  const featured: FeaturedRelease[] = [];
  for (const release of releases.toReversed()) {
    const options = {
      projectUrl: project.url,
      source: project.source,
      tag: release.tag,
      ...release.notesPlace,
      styles: notesStyles,
    };
    const share = () => Math.floor(room / (releases.length - featured.length));
    const summary =
      release.summary && wording.worthShowing(release.summary, release.notes)
        ? {
            ...renderNotes(release.summary.text, { ...options, maxBytes: share() }),
            label: wording.summaryLabel(release.summary),
          }
        : null;
    room -= Buffer.byteLength(summary?.html ?? "");
    const notes = renderNotes(release.notes ?? "", { ...options, maxBytes: share() });
    const listed = summarise(release, project);
    room -= Buffer.byteLength(notes.html);
    featured.unshift({
      ...listed,
      title: wording.usefulTitle(release, project.name),
      date: release.publishedAt && wording.showDate(release.publishedAt),
      action: release.kind === "tagged" ? "View tag" : "View release",
      notes,
      summary,
      notesUrl: fitUrl(release.notesUrl) ?? listed.url,
      compareUrl: fitUrl(release.compareUrl),
    });
  }
  return featured;
}
