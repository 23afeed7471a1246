// News as a chat message: a line for each project.
import { digestTitle } from "@/emails/digest-words";
import { showName, showTag } from "@/emails/one-line";
import { leadingFinding, runsInWords } from "@/emails/stack-words";
import { badges, describeNotices, newsSubject, type NoticeWords } from "@/emails/wording";
import type { Content, ProjectInfo, ProjectNews, ReleaseNews, Site } from "./content";
import { digestParts } from "./digest";
import { safeUrl, summaryPart, type Line, type Part } from "./message";

const BUMPS = ["major", "minor", "patch"] as const;
/** How many releases a line links to, in its ever fuller forms. */
const LINKED = [1, 3, 6, 12, 25];
const NOTICES = 5;

/** The leading release and those that led up to it, newest first. */
function runUpTo(lead: ReleaseNews, releases: ReleaseNews[]) {
  const run = new Set([lead]);
  for (const { previous } of run) {
    const before = releases.find(({ tag }) => tag === previous);
    if (before) run.add(before);
  }
  return [...run];
}

export function compareUrl({ source, url }: ProjectInfo, { compareUrl, previous, tag, kind }: ReleaseNews) {
  if (compareUrl || source !== "github" || !previous || kind === "rebuilt") return compareUrl;
  return `${url}/compare/${encodeURIComponent(previous)}...${encodeURIComponent(tag)}`;
}

function headline({ project, releases, runs }: ProjectNews): Line {
  const lead = releases[0]!;
  const run = runUpTo(lead, releases);
  const old = runs ? runs[0]!.version : run.at(-1)!.previous;
  const bump = BUMPS.find((each) => run.some((release) => release.bump === each)) ?? null;
  return [
    { link: showName(project.name), url: project.url },
    ` ${old ? `${showTag(old)} → ` : ""}${showTag(lead.tag)}`,
    ...badges({ ...lead, bump, security: releases.some(({ security }) => security) }).map(
      (badge) => ` · ${badge}`,
    ),
  ];
}

function links({ project, releases }: ProjectNews, most: number, compared: boolean): Line {
  const line = releases.slice(0, most).flatMap((release, index): Line => {
    const compare = compared && compareUrl(project, release);
    const alone = release.notesUrl || project.source === "github" ? "Release notes" : "Details";
    const marks = index > 0 ? badges({ ...release, bump: null }) : [];
    return [
      " · ",
      { link: releases.length > 1 ? showTag(release.tag) : alone, url: release.notesUrl ?? release.url },
      ...marks.map((mark) => ` (${mark})`),
      ...(compare ? [" (", { link: "compare", url: compare }, ")"] : []),
    ];
  });
  return releases.length > most ? [...line, ` and ${releases.length - most} more`] : line;
}

const linksOf = (links: NoticeWords["links"] = []): Line =>
  links.flatMap(({ label, url }) => [" · ", { link: label, url }]);

/** In ever fuller forms. However many there are, the first is one line. */
function noticeForms({ project, notices }: ProjectNews): Part {
  const words = describeNotices(notices, showName(project.name), NOTICES);
  if (words.length === 0) return [[]];
  const [{ headline, links }] = words as [NoticeWords];
  const more = notices.length > 1 ? ` and ${notices.length - 1} more` : "";
  return [
    [[{ bold: headline }, more, ...linksOf(links?.slice(-1))]],
    words.map(({ headline, links }): Line => [{ bold: headline }, ...linksOf(links?.slice(-1))]),
    words.map(({ headline, detail, links }): Line => [
      { bold: headline },
      detail && `. ${detail}`,
      ...linksOf(links),
    ]),
  ];
}

function projectPart(news: ProjectNews, withSummary: boolean): Part {
  const { releases, runs } = news;
  const notices = noticeForms(news);
  if (releases.length === 0) return notices;

  const brief = runs ? linksOf([{ label: "Upgrade brief", url: runs[0]!.briefUrl }]) : [];
  const head = [...headline(news), ...(runs ? [` · ${runsInWords(runs)}`] : []), ...brief];
  const lines = [
    head,
    ...LINKED.map((most) => [...head, ...links(news, most, false)]),
    [...head, ...links(news, LINKED.at(-1)!, true)],
  ];
  const fullest = [lines.at(-1)!, ...notices.at(-1)!];
  const summary = withSummary && releases[0]!.summary;
  return [
    ...lines.map((line) => [line, ...notices[0]!]),
    fullest,
    ...(summary ? summaryPart(summary).slice(1) : []).map((form) => [...fullest, ...form]),
  ];
}

/** The news in a message, by project. A test has none. */
export function sectionsOf(content: Content): ProjectNews[] {
  if (content.kind === "test") return [];
  if (content.kind !== "news" && content.kind !== "digest")
    throw new Error(`A message of the kind ${content.kind} goes by mail alone.`);
  return content.kind === "news" ? [content] : content.sections;
}

const partsOf = (content: Content, partOf: (news: ProjectNews) => Part) =>
  content.kind === "digest" && content.heading
    ? digestParts(content.heading, content.sections, partOf)
    : sectionsOf(content).map(partOf);

/** A channel with `threads` has a release's summary there, and not in the alert too. */
export function alertOf(content: Content, { siteName }: Site, { threads = false } = {}): Part[] {
  if (content.kind === "test")
    return [[[[`This is a test from ${siteName}. Releases will be posted here.`]]]];
  return partsOf(content, (news) => projectPart(news, !threads));
}

const subjectOf = (news: ProjectNews) => newsSubject({ kind: "news", sample: false, ...news });
const urlOf = ({ project, releases: [lead], notices }: ProjectNews) =>
  leadingFinding({ notices })?.findingUrl ?? lead?.notesUrl ?? lead?.url ?? project.url;

/** A title and a link for each project, and nothing that a service could object to. */
export function briefOf(content: Content, site: Site): Part[] {
  if (content.kind === "test") return alertOf(content, site);
  return partsOf(content, (news) => {
    const [title, url] = [subjectOf(news), urlOf(news)];
    return [[[title]], [[`${title} `, { link: url, url }]]];
  });
}

/** For a notification's heading, and where a tap on it leads. */
export function titleOf(content: Content, { siteName }: Site): { title: string; url?: string } {
  if (content.kind === "digest" && content.heading)
    return { title: digestTitle(content.heading, content.sections) };
  const [first, ...others] = sectionsOf(content);
  if (!first) return { title: `A test from ${siteName}` };
  if (others.length) return { title: `News of ${others.length + 1} projects` };
  return { title: subjectOf(first), url: safeUrl(urlOf(first)) ?? undefined };
}
