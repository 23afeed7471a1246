// The parts of a record that are used. A field that makes no sense counts as left out.
import { z } from "zod";
import { oneLine } from "@/emails/one-line";
import type { Severity } from "@/lib/channels/content";
import { ECOSYSTEMS, isJudgedHere } from "./ecosystems";
import { gravest, severityInWords, severityOfVector } from "./severity";

const LONGEST_SUMMARY = 200;

const KINDS = ["introduced", "fixed", "last_affected"] as const;

export type RangeEvent = { kind: (typeof KINDS)[number]; version: string };

export type OsvRecord = {
  /** The same flaw. What is `related` or `upstream` is another. */
  aliases: string[];
  summary: string;
  severity: Severity;
  withdrawn: boolean;
  affected: { source: string; name: string; ranges: RangeEvent[][]; versions: string[] }[];
};

export const advisoryId = z.string().regex(/^\w[\w.:+-]{0,99}$/);
export const modifiedTime = z.iso.datetime({ offset: true }).max(50);

const word = z.string().regex(/^[^\s\p{C}]{1,255}$/u);
const text = z.string().catch("");
const listOf = <Item extends z.ZodType>(item: Item) =>
  z
    .array(z.unknown())
    .catch([])
    .transform((items) =>
      items.flatMap((value): z.output<Item>[] => {
        const { success, data } = item.safeParse(value);
        return success ? [data] : [];
      }),
    );

const event = z
  .object({ introduced: word, fixed: word, last_affected: word })
  .partial()
  .transform((given) => KINDS.flatMap((kind) => (given[kind] ? { kind, version: given[kind] } : [])));

const ratings = {
  severity: listOf(z.object({ type: z.enum(["CVSS_V3", "CVSS_V4"]), score: z.string().max(300) })),
  database_specific: z
    .object({ severity: text, informational: text, cwe_ids: listOf(word), categories: listOf(word) })
    .optional()
    .catch(undefined),
};

const recordSchema = z.object({
  id: advisoryId,
  modified: text,
  withdrawn: text,
  aliases: listOf(advisoryId),
  summary: text,
  details: text,
  ...ratings,
  affected: listOf(
    z.object({
      package: z.object({ ecosystem: z.string(), name: word }),
      // A GIT range is of commits.
      ranges: listOf(z.object({ type: z.enum(["SEMVER", "ECOSYSTEM"]), events: listOf(event) })),
      versions: listOf(word),
      ...ratings,
    }),
  ),
});

type Given = z.output<typeof recordSchema>;

function summaryOf({ summary, details }: Given) {
  const prose = details.slice(0, 5000).replace(/^[ \t]*(?:#.*|[-=_*]{3,}.*)$/gm, "");
  const sentence = prose.trim().split(/(?<=[.!?])\s|\n\s*\n/)[0]!;
  return oneLine(summary.trim() || sentence, LONGEST_SUMMARY).toWellFormed();
}

const EMBEDDED_MALICIOUS_CODE = "CWE-506";

async function severityOf(given: Given): Promise<Severity> {
  const rated = [given, ...given.affected];
  const said = rated.flatMap(({ database_specific }) => database_specific ?? []);
  const isMalware =
    given.id.startsWith("MAL-") ||
    /^(?:malware|malicious (?:code|package)) in /i.test(given.summary) ||
    said.some(
      ({ cwe_ids, categories }) =>
        cwe_ids.includes(EMBEDDED_MALICIOUS_CODE) || categories.includes("malicious"),
    );
  if (isMalware) return "malware";
  // RustSec's notices, such as that a crate is unmaintained.
  if (said.some(({ informational }) => informational)) return "low";
  const inWords = gravest(said.map(({ severity }) => severityInWords(severity)));
  if (inWords !== "unknown") return inWords;
  const vectors = new Set(rated.flatMap(({ severity }) => severity.map(({ score }) => score)));
  return gravest(await Promise.all([...vectors].map(severityOfVector)));
}

function affectedOf({ package: { ecosystem, name }, ranges, versions }: Given["affected"][number]) {
  const source = Object.keys(ECOSYSTEMS).find((id) => ECOSYSTEMS[id] === ecosystem);
  if (!source) return [];
  const events = ranges.map((range) => range.events.flat());
  return { source, name, ranges: events, versions: isJudgedHere(source) ? versions : [] };
}

/** Null for what is no record. */
export async function readRecord(json: unknown) {
  const given = recordSchema.safeParse(json).data;
  if (!given) return null;
  const record: OsvRecord = {
    aliases: given.aliases,
    summary: summaryOf(given),
    severity: await severityOf(given),
    withdrawn: !!given.withdrawn,
    affected: given.affected.flatMap(affectedOf),
  };
  return { modified: given.modified, record };
}
