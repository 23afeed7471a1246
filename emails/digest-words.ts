// What a digest is called, by mail and in a chat.
import { LRUCache } from "lru-cache";
import type { DigestHeading, ProjectNews } from "@/lib/channels/content";
import { DIGEST_NAMES, zoneInWords } from "@/lib/schedule/pace-words";
import { describeNotice, showName, showTag } from "./wording";

const NAMED_IN_SUBJECT = 2;

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const digestTitle = ({ kind }: DigestHeading) =>
  kind === "burst" ? "New releases" : DIGEST_NAMES[kind];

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
  const size = `${releases ? counted(releases, "release") : "News"} of ${counted(sections.length, "project")}`;
  if (!period) return size;
  const [from, to] = [period.from, period.to].map((time) => showTime(time, period.timeZone));
  return `${size} · ${from} to ${to}, ${zoneInWords(period.timeZone)}`;
}

/** A project and what leads its news. */
export function gistOf({ project, releases: [lead], notices: [notice] }: ProjectNews) {
  const name = showName(project.name);
  return lead ? `${name} ${showTag(lead.tag)}` : notice ? describeNotice(notice, name).headline : name;
}

export function digestSubject(heading: DigestHeading, sections: ProjectNews[]) {
  const more = sections.length - NAMED_IN_SUBJECT;
  const named = sections.slice(0, NAMED_IN_SUBJECT).map(gistOf).join(", ");
  return `${digestTitle(heading)}: ${named}${more > 0 ? ` and ${more} more` : ""}`;
}
