// What a digest adds to a chat message, so that any number of projects are one message.
import { countOf, digestLine, digestTitle, gistOf } from "@/emails/digest-words";
import { showName } from "@/emails/one-line";
import { findingsUrlOf, leadingFinding } from "@/emails/stack-words";
import { config } from "@/lib/platform/config";
import type { DigestHeading, ProjectNews } from "./content";
import type { Part } from "./message";

/** The first projects get a linked line each. The others are named as far as there is room. */
const LINKED = 10;
const NAMED = [3, 6, 10, 15, 20, 30, 40, 55, 70, 90, 110, 140];

function restPart(rest: ProjectNews[]): Part {
  const all = { link: "See them all", url: findingsUrlOf(rest) ?? `${config().BASE_URL}/dashboard` };
  const gists = rest
    .slice(0, NAMED.at(-1))
    .map((news) => (leadingFinding(news) ? showName(news.project.name) : gistOf(news)));
  const naming = (most: number) =>
    most >= rest.length
      ? [`Also: ${gists.join(", ")}`]
      : [`Also: ${gists.slice(0, most).join(", ")} and ${rest.length - most} more · `, all];
  return [[[`And ${countOf(rest, "more")} · `, all]], ...NAMED.map((most) => [naming(most)])];
}

export function digestParts(
  heading: DigestHeading,
  sections: ProjectNews[],
  partOf: (news: ProjectNews) => Part,
): Part[] {
  const head: Part = [[[{ bold: digestTitle(heading, sections) }, ` · ${digestLine(heading, sections)}`]]];
  const linked = sections.slice(0, LINKED).map(partOf);
  if (sections.length <= LINKED) return [head, ...linked];
  return [head, ...linked.map((forms) => forms.slice(0, 1)), restPart(sections.slice(LINKED))];
}
