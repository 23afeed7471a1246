// For tags that hold several lines of versions, such as an image's variants or the products in one feed.
import { groupBy } from "@/lib/utils/group-by";
import type { Entry, Labels } from "./history";
import { compareNumbers } from "./numbers";
import { compareValues } from "./order";
import { UNDATED } from "./release";
import { schemeVersioning, UNLABELLED } from "./scheme";
import type { Versioning } from "./versioning";

export interface LineVersion {
  /** Only versions of one line are measured against each other. */
  line: string;
  numbers: number[];
  /** What marks it as a prerelease, or "". */
  pre: string;
  /** A packager's count of builds of the same version. */
  build: number;
}

const byText = new Intl.Collator("en", { numeric: true }).compare;

export const isCalendar = ({ numbers }: { numbers: number[] }) => numbers[0]! >= 1990;

const compare = (a: LineVersion, b: LineVersion) =>
  compareNumbers(a.numbers, b.numbers) ||
  Number(!a.pre) - Number(!b.pre) ||
  byText(a.pre, b.pre) ||
  a.build - b.build;

export function lineVersioning(read: (tag: string) => LineVersion | null) {
  const within: Versioning = schemeVersioning({
    parse: read,
    compare,
    isPrerelease: ({ pre }) => pre !== "",
    numbers: ({ numbers }) => numbers,
  });

  /** Labels each line by itself, and gives each line's latest. Dates and numbers are never one line. */
  function labelLines(entries: Entry[]) {
    const labels = new Map<string, Labels>(entries.map(({ tag }) => [tag, { ...UNLABELLED }]));
    const versions = entries.flatMap((entry) => {
      const version = read(entry.tag);
      return version ? { entry, version } : [];
    });
    const lines = groupBy(versions, ({ version }) => `${isCalendar(version)} ${version.line}`);
    const tops = [...lines.values()].flatMap((members) => {
      const { version } = members[0]!;
      const labelled = within.label(members.map(({ entry }) => entry));
      const sizeless = isCalendar(version) || members.every((each) => each.version.numbers.length === 1);
      for (const [tag, own] of labelled.labels) labels.set(tag, sizeless ? { ...own, bump: null } : own);
      const time = members.reduce(
        (last, { entry }) => Math.max(last, entry.at?.getTime() ?? UNDATED),
        UNDATED,
      );
      return labelled.latest ? { tag: labelled.latest, version, time } : [];
    });
    return {
      labels,
      tops: tops.sort((a, b) => compareValues(b.time, a.time) || within.compare(b.tag, a.tag)),
    };
  }

  return { compare: within.compare, inRange: within.inRange, labelLines };
}
