import type { NewsContent, FeaturedRelease, ListedRelease } from "./news-content";
import { paragraphs, type NoticeWords } from "./wording";

const RULE = "-".repeat(40);

/** The text part of a news mail. */
export function newsText(content: NewsContent): string {
  const further = paragraphs(
    content.listed.map(listedText).join("\n"),
    content.overflowLine && `${content.overflowLine}: ${content.projectUrl}`,
  );
  const sections = [
    paragraphs(
      content.sampleLine,
      ...content.notices.map(noticeText),
      content.runs && lines(content.runs.line, `Upgrade brief: ${content.runs.briefUrl}`),
    ),
    ...content.featured.map((release) => releaseText(release, content.name)),
    further && paragraphs("Also released", further),
    lines(content.reason, `Unsubscribe: ${content.unsubscribeUrl}`),
  ];
  return sections.filter(Boolean).join(`\n\n${RULE}\n\n`);
}

function lines(...parts: (string | null)[]): string {
  return parts.filter(Boolean).join("\n");
}

function noticeText({ headline, detail, links = [] }: NoticeWords): string {
  return lines(headline, detail, ...links.map(({ label, url }) => `${label}: ${url}`));
}

function releaseText(
  { tag, title, badges, date, action, url, notes, summary, notesUrl, compareUrl }: FeaturedRelease,
  name: string,
): string {
  return paragraphs(
    lines(`${name} ${tag}`, title, [...badges, date].filter(Boolean).join(" · "), `${action}: ${url}`),
    summary && lines(`${summary.label}:`, summary.text),
    notes.text,
    (notes.truncated || notesUrl !== url) && `Read the full notes: ${notesUrl}`,
    compareUrl && `Compare the code: ${compareUrl}`,
  );
}

function listedText({ tag, badges, url }: ListedRelease): string {
  return `- ${tag}${badges.length > 0 ? ` (${badges.join(", ")})` : ""}: ${url}`;
}
