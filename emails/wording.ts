import type { Content, Notice, ReleaseNews, Summary } from "@/lib/channels/content";
import { oneLine, showName, showTag } from "./one-line";
import { describeFinding, findingsUrlOf, isFinding, leadingFinding } from "./stack-words";

export type News = Extract<Content, { kind: "news" }>;

const MAX_TAGS_IN_SUBJECT = 3;

export function paragraphs(...parts: (string | false | null)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

export function newsSubject({ project, releases, notices, sample }: News): string {
  const name = showName(project.name);
  const [lead, ...others] = releases;
  const finding = leadingFinding({ notices });
  const more = notices.length + releases.length - 1;
  if (finding) return `${describeFinding(finding, name).headline}${more ? ` (and ${more} more)` : ""}`;
  if (!lead) return notices[0] ? describeNotice(notices[0], name).headline : `News of ${name}`;
  if (sample) return `Sample: ${name} ${showTag(lead.tag)}`;

  const subject = `New release: ${name} ${showTag(lead.tag)}`;
  if (others.length === 0) return subject;
  if (others.length > MAX_TAGS_IN_SUBJECT) return `${subject} (and ${others.length} more)`;
  return `${subject} (and ${others.map(({ tag }) => showTag(tag)).join(", ")})`;
}

export interface NoticeWords {
  headline: string;
  detail: string;
  links?: { label: string; url: string }[];
}

/** The first few, and then one that counts the rest. */
export function describeNotices(notices: Notice[], name: string, most: number): NoticeWords[] {
  const named = notices.length > most ? notices.slice(0, most - 1) : notices;
  const rest = notices.slice(named.length);
  const words = named.map((notice) => describeNotice(notice, name));
  if (rest.length === 0) return words;
  const url = findingsUrlOf([{ notices: rest }]);
  const links = url ? [{ label: "See them all", url }] : [];
  return [...words, { headline: `And ${rest.length} more for ${name}`, detail: "", links }];
}

export function describeNotice(notice: Notice, name: string): NoticeWords {
  if (isFinding(notice)) return describeFinding(notice, name);
  switch (notice.kind) {
    case "moved":
      return {
        headline: `${showName(notice.formerName)} moved to ${name}`,
        detail: "We now follow it under its new name. There is nothing you need to do.",
      };
    case "gone":
      return {
        headline: `${name} is no longer available`,
        detail: "It was deleted or made private. We keep checking, and your alerts resume if it returns.",
      };
    case "blocked":
      return {
        headline: `${name} is blocked by its host`,
        detail:
          "We cannot see its releases. We keep checking, and your alerts resume if the block is lifted.",
      };
    case "failing":
      return {
        headline: `${name} could not be checked`,
        detail: "Our checks have failed for over a day. We keep trying, and will catch up once one succeeds.",
      };
    case "tagsAhead":
      return {
        headline: `${name} tagged ${showTag(notice.tag)} without a release`,
        detail:
          "This newer tag has had no release for a week. To hear about bare tags too, " +
          "subscribe again on the project’s page and choose that option.",
      };
  }
}

const KIND_BADGES = { released: null, tagged: "tag", promoted: "now stable", rebuilt: "rebuilt" };

/** Badges that call for a second look before upgrading. */
export const WARM_BADGES = ["security", "major", "prerelease"];

export function badges({ kind, bump, prerelease, backport, security }: ReleaseNews): string[] {
  return [
    security && "security",
    bump,
    prerelease && "prerelease",
    backport && "backport",
    KIND_BADGES[kind],
  ].filter((badge) => typeof badge === "string");
}

const words = (text: string) =>
  text
    .toLowerCase()
    .replace(/\bv(?=\d)/g, "")
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** The release's title, unless it only repeats the project and the tag, as "hub 2.12.8" does. */
export function usefulTitle({ title, tag }: ReleaseNews, name: string): string | null {
  const line = oneLine(title ?? "", 160);
  const known = new Set(words(`${name} ${tag} release version`));
  return words(line).some((word) => !known.has(word)) ? line : null;
}

const dateFormat = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });

export function showDate(date: Date): string {
  return `${dateFormat.format(date)}, ${date.toISOString().slice(-13, -8)} UTC`;
}

export const summaryLabel = ({ byModel }: Summary) =>
  byModel ? "Summary written by a model" : "Excerpt of the release notes";

/** An excerpt earns its place above the notes only when they are much longer. */
export const worthShowing = ({ text, byModel }: Summary, notes: string | null) =>
  byModel || !notes || notes.length > 1_000 + 2 * text.length;

export const reasonOf = (what: string, siteName: string) =>
  `You get this email because you ${what} on ${siteName}.`;
