// What a digest is called, by mail and in a chat.
import { LRUCache } from "lru-cache";
import { DIGEST_NAMES, zoneInWords } from "@/lib/calendar/pace-words";
import type { DigestHeading, ProjectNews } from "@/lib/channels/content";
import { counted } from "@/lib/utils/figures";
import { showName, showTag } from "./one-line";
import { isFinding, leadingFinding } from "./stack-words";
import { describeNotice } from "./wording";

const NAMED_IN_SUBJECT = 2;

/** Such as "3 projects", or with `more`, "3 more projects". Findings are of packages. */
export const countOf = (sections: ProjectNews[], more = "") =>
  counted(sections.length, `${more && `${more} `}${sections.every(leadingFinding) ? "package" : "project"}`);

export function digestTitle({ kind }: DigestHeading, sections: ProjectNews[]) {
  const stacks = new Set(sections.map(({ stack }) => stack));
  const stack = stacks.size === 1 && sections[0]!.stack && showName(sections[0]!.stack);
  if (kind === "summary") return `Known advisories in ${stack || "your stacks"}`;
  const name =
    kind !== "burst" ? DIGEST_NAMES[kind] : sections.some(leadingFinding) ? "Findings" : "New releases";
  return stack ? `${name} for ${stack}` : name;
}

// Making a format costs more than the rest of a digest.
const formats = new LRUCache<string, Intl.DateTimeFormat>({
  max: 1000,
  memoMethod: (timeZone) =>
    new Intl.DateTimeFormat("en-GB", {
      day: "numeric",
      month: "short",
      hour: "2-digit",
      minute: "2-digit",
      timeZone,
    }),
});

// So does using one, and most digests of an hour have the same period.
const moments = new LRUCache<string, string, { time: Date; timeZone: string }>({
  max: 5000,
  memoMethod: (_key, _stale, { context }) => formats.memo(context.timeZone).format(context.time),
});

const showTime = (time: Date, timeZone: string) =>
  moments.memo(`${Number(time)} ${timeZone}`, { context: { time, timeZone } });

/** Such as "3 releases of 2 projects · 1 Jan, 09:00 to 2 Jan, 09:00, Berlin time". */
export function digestLine({ period }: DigestHeading, sections: ProjectNews[]) {
  const releases = sections.reduce((sum, { releases }) => sum + releases.length, 0);
  const findings = sections.flatMap(({ notices }) => notices.filter(isFinding));
  const advisories = findings.filter(({ kind }) => kind === "advisory").length;
  const counts = [
    advisories && counted(advisories, "advisory", "advisories"),
    findings.length > advisories &&
      counted(findings.length - advisories, advisories ? "other finding" : "finding"),
    releases && counted(releases, "release"),
  ].filter(Boolean);
  const size = `${counts.join(", ") || "News"} ${findings.length ? "in" : "of"} ${countOf(sections)}`;
  if (!period) return size;
  const [from, to] = [period.from, period.to].map((time) => showTime(time, period.timeZone));
  return `${size} · ${from} to ${to}, ${zoneInWords(period.timeZone)}`;
}

/** A project and what leads its news. */
export function gistOf({ project, releases: [lead], notices: [notice] }: ProjectNews) {
  const name = showName(project.name);
  return lead && !(notice && isFinding(notice))
    ? `${name} ${showTag(lead.tag)}`
    : notice
      ? describeNotice(notice, name).headline
      : name;
}

export function digestSubject(heading: DigestHeading, sections: ProjectNews[]) {
  if (heading.kind === "summary")
    return `${digestTitle(heading, sections)}: ${digestLine(heading, sections)}`;
  const most = leadingFinding(sections[0]!) ? 1 : NAMED_IN_SUBJECT;
  const more = sections.length - most;
  const named = sections.slice(0, most).map(gistOf).join(", ");
  return `${digestTitle(heading, sections)}: ${named}${more > 0 ? ` and ${more} more` : ""}`;
}
