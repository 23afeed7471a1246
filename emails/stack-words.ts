// What a message says of stacks, by mail and in a chat.
import type { FindingNotice, Notice, ProjectNews, Run, Severity } from "@/lib/channels/content";
import { oneLine, showName, showTag } from "./one-line";

const RUNS_NAMED = 4;

export const isFinding = (notice: Notice): notice is FindingNotice => "findingUrl" in notice;

const SEVERITIES: Record<Severity, { gravity: number; words: string }> = {
  malware: { gravity: 9, words: "Malware in" },
  critical: { gravity: 8, words: "Critical advisory for" },
  high: { gravity: 7, words: "High-severity advisory for" },
  moderate: { gravity: 5, words: "Moderate advisory for" },
  unknown: { gravity: 4, words: "Advisory for" },
  low: { gravity: 3, words: "Low-severity advisory for" },
};

const GRAVITIES = { installScript: 6, withdrawn: 6, provenance: 4, licence: 2, deprecated: 1 };

/** The higher, the sooner it is named. A notice that is no finding has none. */
export function gravityOf(notice?: Notice) {
  if (!notice || !isFinding(notice)) return 0;
  return notice.kind === "advisory" ? SEVERITIES[notice.severity].gravity : GRAVITIES[notice.kind];
}

/** A finding matters more than a release, so the gravest leads a project's news. */
export const leadingFinding = ({ notices }: Pick<ProjectNews, "notices">) => notices.find(isFinding);

/** The page that lists the findings in this news, or with several stacks the page that lists those. */
export function findingsUrlOf(sections: Pick<ProjectNews, "notices">[]) {
  const findings = sections.flatMap(({ notices }) => notices.filter(isFinding));
  const [page, other] = new Set(findings.map(({ findingUrl }) => findingUrl.split("?")[0]!));
  return other ? other.replace(/\/\d+\/findings$/, "") : page;
}

/** Such as "You run 4.2.1 in Web app". A range does not say what is run. */
export function runsInWords(runs: Run[]) {
  const named = runs.slice(0, RUNS_NAMED).map(({ stack, version, range }, index) => {
    const repeats = index > 0 && !!range === !!runs[index - 1]!.range;
    return `${repeats ? "" : range ? "allow " : "run "}${showTag(range ?? version)} in ${showName(stack)}`;
  });
  const more = runs.length > RUNS_NAMED ? [`${runs.length - RUNS_NAMED} more`] : [];
  return `You ${new Intl.ListFormat("en-GB").format([...named, ...more])}`;
}

const byNumbers = new Intl.Collator("en", { numeric: true }).compare;

const sentence = (text: string) => oneLine(text, 300).replace(/(?<![.!?…])$/, ".");

function wordsOf(notice: FindingNotice, name: string): [headline: string, ...detail: string[]] {
  const versions = [...new Set(notice.runs.map(({ version }) => showTag(version)))].sort(byNumbers);
  const run = `${name} ${versions.slice(0, 3).join(", ")}${versions.length > 3 ? "…" : ""}`;
  switch (notice.kind) {
    case "advisory":
      return [
        `${SEVERITIES[notice.severity].words} ${run}`,
        sentence(notice.summary || notice.id),
        ...(notice.severity === "malware"
          ? ["Wherever it was installed, change the secrets that it could read."]
          : []),
        notice.fixedIn ? `Fixed in ${showTag(notice.fixedIn)}.` : "No fixed version is known.",
      ];
    case "withdrawn":
      return [`${run} was withdrawn`, "It was yanked or unpublished, so a new install may fail."];
    case "deprecated":
      return [`${run} was deprecated`, `Its publisher says: ${sentence(notice.message)}`];
    case "licence":
      return [
        `${name} ${showTag(notice.version)} changes its licence`,
        `It was ${showTag(notice.from)}, and is now ${showTag(notice.to)}.`,
      ];
    case "installScript":
      return [
        `${name} ${showTag(notice.version)} gains an install script`,
        "Installing it runs code, which the version before did not. Read the script before you upgrade.",
      ];
    case "provenance":
      return [
        `${name} ${showTag(notice.version)} has lost its provenance`,
        "The version before attested where it was built, and this one does not. See who published it before you upgrade.",
      ];
  }
}

export function describeFinding(notice: FindingNotice, name: string) {
  const [headline, ...detail] = wordsOf(notice, name);
  const links = [
    ...(notice.kind === "advisory" ? [{ label: showTag(notice.id), url: notice.url }] : []),
    { label: "Upgrade brief", url: notice.runs[0]!.briefUrl },
    { label: "Review or dismiss", url: notice.findingUrl },
  ];
  return { headline, detail: [...detail, `${runsInWords(notice.runs)}.`].join(" "), links };
}
