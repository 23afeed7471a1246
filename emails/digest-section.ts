// One project's part of a digest mail. It is plain strings, as React would take longer than all the rest of a send.
import { htmlEscape } from "escape-goat";
import type { ProjectNews, ReleaseNews } from "@/lib/channels/content";
import { webUrl } from "@/lib/markdown";
import { gistOf } from "./digest-words";
import { encodedBytes } from "./gmail";
import { leadingFinding, runsInWords } from "./stack-words";
import { color } from "./theme";
import { showName, showTag } from "./one-line";
import { badges, describeNotices, usefulTitle, WARM_BADGES, type NoticeWords } from "./wording";

const MAX_RELEASES = 6;
const MAX_NOTICES = 4;
const MAX_URL = 500;

interface Fragment {
  html: string;
  text: string;
  /** What the HTML adds to the mail as it travels. */
  bytes: number;
}

const fragment = (html: string, text: string): Fragment => ({ html, text, bytes: encodedBytes(html) });

const safeUrl = (url: string) => (url.length <= MAX_URL && webUrl(url)) || null;

const link = (label: string, url: string | null, style?: string) =>
  url
    ? `${htmlEscape`<a href="${url}"`}${style ? ` style="${style}"` : ""}>${htmlEscape(label)}</a>`
    : htmlEscape(label);

function badge(label: string) {
  const [name, background, ink] = WARM_BADGES.includes(label)
    ? ["warm", color.warm, color.warmInk]
    : ["wash", color.wash, color.body];
  return ` <span class="${name}" style="padding:3px 8px;border-radius:10px;font-size:12px;background:${background};color:${ink}">${label}</span>`;
}

const inBrackets = (marks: string[]) => (marks.length ? ` (${marks.join(", ")})` : "");
const urlOf = (release: ReleaseNews) => safeUrl(release.notesUrl ?? release.url);
const stakes = ({ security, bump }: ReleaseNews) => (security ? 2 : 0) + (bump === "major" ? 1 : 0);

function releasePart(release: ReleaseNews, name: string, withHighlights: boolean) {
  const tag = showTag(release.tag);
  const url = urlOf(release);
  const marks = badges(release);
  const title = usefulTitle(release, name);
  const points = (withHighlights && release.highlights?.lines) || [];
  const credit = points.length > 0 && release.highlights?.byModel ? "From a summary written by a model" : "";
  const items = points.map(
    (point) => `<li>${htmlEscape(point).replace(/`([^`]+)`/g, "<code>$1</code>")}</li>`,
  );
  return {
    html: [
      `<p style="margin:6px 0">${link(tag, url, `color:${color.ink}`)}${marks.map(badge).join("")} ${htmlEscape(title ?? "")}</p>`,
      items.length
        ? `<ul class="notes" style="margin:6px 0;padding-left:22px;font-size:14px">${items.join("")}</ul>`
        : "",
      credit && `<p class="muted" style="margin:0;font-size:12px;color:${color.muted}">${credit}</p>`,
    ].join(""),
    text: [
      `${tag}${inBrackets(marks)}${title ? ` ${title}` : ""}: ${url ?? ""}`,
      ...points.map((point) => `  - ${point}`),
      ...(credit ? [`  (${credit})`] : []),
    ].join("\n"),
  };
}

function remark({ headline, detail, links = [] }: NoticeWords) {
  const said = [headline && htmlEscape`<strong>${headline}.</strong>`, htmlEscape(detail)].filter(Boolean);
  const linked = links.map(({ label, url }) => link(label, safeUrl(url), `color:${color.ink}`));
  return {
    html: `<p style="margin:${headline ? "6px 0 14px" : "6px 0"}">${[said.join(" "), linked.join(" · ")].filter(Boolean).join(headline ? "<br>" : " ")}</p>`,
    text: [
      `${headline && `${headline}. `}${detail}`,
      ...links.map(({ label, url }) => `  ${label}: ${url}`),
    ].join("\n"),
  };
}

function inFull({ project, releases, notices, runs }: ProjectNews) {
  const [name, url] = [showName(project.name), safeUrl(project.url)];
  const shown = releases.toSorted((a, b) => stakes(b) - stakes(a)).slice(0, MAX_RELEASES);
  const unshown = releases.length - shown.length;
  const brief = runs && [{ label: "Upgrade brief", url: runs[0]!.briefUrl }];
  const parts = [
    ...describeNotices(notices, name, MAX_NOTICES).map(remark),
    ...shown.map((release, index) => releasePart(release, name, index === 0 || stakes(release) > 0)),
    ...(unshown ? [remark({ headline: "", detail: `And ${unshown} more.` })] : []),
    ...(runs ? [remark({ headline: "", detail: `${runsInWords(runs)}.`, links: brief })] : []),
  ];
  return fragment(
    `<div class="rule" style="margin-top:20px;padding-top:16px;border-top:1px solid ${color.line}"><h2 style="margin:0;font-size:17px">${link(name, url, `color:${color.ink};text-decoration:none`)}</h2>${parts.map(({ html }) => html).join("")}</div>`,
    [name, ...parts.map(({ text }) => text)].join("\n"),
  );
}

function asLine(news: ProjectNews) {
  const { project, releases, notices, runs } = news;
  const finding = leadingFinding(news);
  const own = finding?.findingUrl ?? runs?.[0]!.briefUrl;
  const url = own ? safeUrl(own) : releases[0] ? urlOf(releases[0]) : safeUrl(project.url);
  const more = releases.length + (finding ? notices.length : 0) - 1;
  const marks = WARM_BADGES.filter((mark) => releases.some((release) => badges(release).includes(mark)));
  const rest = `${more > 0 ? ` and ${more} more` : ""}${finding ? "" : inBrackets(marks)}`;
  return fragment(`<li>${link(gistOf(news), url)}${rest}</li>`, `- ${gistOf(news)}${rest}: ${url ?? ""}`);
}

const rendered = new WeakMap<ProjectNews, Record<"full" | "line", Fragment>>();

/** Its two forms, made once for all the digests that hold this same object. */
export function renderSection(news: ProjectNews) {
  if (!rendered.has(news)) rendered.set(news, { full: inFull(news), line: asLine(news) });
  return rendered.get(news)!;
}
