// docs/channels.md promises these fields. Add to them, but rename and remove none.
import { now } from "@/lib/platform/clock";
import { compareUrl, sectionsOf } from "../alert";
import type { Content, ProjectInfo, ProjectNews, ReleaseNews } from "../content";

const MAX_BYTES = 64 * 1024;

/** The most of each thing, from the fullest payload to the leanest. */
const SIZES = [
  { projects: 100, releases: 100, notices: 100, text: 8000 },
  { projects: 100, releases: 100, notices: 100, text: 1000 },
  { projects: 100, releases: 100, notices: 100, text: 0 },
  { projects: 100, releases: 10, notices: 100, text: 0 },
  { projects: 100, releases: 10, notices: 10, text: 0 },
  { projects: 100, releases: 1, notices: 3, text: 0 },
  { projects: 5, releases: 1, notices: 1, text: 0 },
];
type Size = (typeof SIZES)[number];

function releaseOf(project: ProjectInfo, release: ReleaseNews, { text: most }: Size) {
  const { kind, tag, title, url, prerelease, backport, bump, previous, notesUrl, notes, summary } = release;
  const cut = (text: string) => text.slice(0, most).toWellFormed();
  return {
    kind,
    tag,
    title,
    url,
    prerelease,
    backport,
    bump,
    previous,
    notesUrl,
    compareUrl: compareUrl(project, release),
    publishedAt: release.publishedAt?.toISOString() ?? null,
    notes: notes && most ? cut(notes) : null,
    notesCut: !!notes && notes.length > most,
    summary: summary && most ? { text: cut(summary.text), byModel: summary.byModel } : null,
  };
}

const projectOf = (
  { project: { source, name, url }, releases, notices, runs = [] }: ProjectNews,
  size: Size,
) => ({
  source,
  name,
  url,
  releases: releases
    .slice(0, size.releases)
    .map((release) => releaseOf({ source, name, url }, release, size)),
  moreReleases: Math.max(0, releases.length - size.releases),
  notices: notices.slice(0, size.notices),
  moreNotices: Math.max(0, notices.length - size.notices),
  runs: runs.slice(0, size.notices),
});

/** The JSON of the fullest payload that fits. A `lean` one has no notes. */
export function payloadOf(content: Content, { lean = false } = {}) {
  const sections = sectionsOf(content);
  const times = sections.flatMap(({ releases }) => releases.flatMap(({ publishedAt }) => publishedAt ?? []));
  const timestamp = times.sort((a, b) => Number(b) - Number(a))[0] ?? now();
  const heading = content.kind === "digest" ? content.heading : undefined;
  const digest = heading && { kind: heading.kind, ...heading.period };
  let json = "";
  for (const size of SIZES.filter(({ text }) => !lean || !text)) {
    const projects = sections.slice(0, size.projects).map((section) => projectOf(section, size));
    const data = { projects, moreProjects: sections.length - projects.length, digest };
    json = JSON.stringify({ type: content.kind === "test" ? "test" : "news", timestamp, data });
    if (Buffer.byteLength(json) <= MAX_BYTES) break;
  }
  return json;
}
