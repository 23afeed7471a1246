import { z } from "zod";
import { SEVERITIES } from "@/lib/channels/content";
import { pageOf, paging } from "@/lib/platform/paging";
import { notCheckedSchema } from "../views/not-checked";
import { briefSubject } from "./find-subject";
import { searchView } from "./seek-notes";

export const briefQuery = briefSubject.extend({ after: paging.after });

const time = z.iso.datetime().nullable();
const versions = z.array(z.string());

const lines = z.array(
  z.object({
    text: z.string().describe("Upstream's words as plain text, with code between backticks."),
    version: z.string(),
    url: z.string().describe("Where it was said."),
  }),
);

const advisories = z.object({
  notChecked: z
    .union([notCheckedSchema, z.literal("notRun").describe("The stack does not run this version.")])
    .nullable(),
  checkedAt: time,
  open: z.array(
    z.object({
      findingId: z.int(),
      id: z.string(),
      severity: z.enum(SEVERITIES),
      summary: z.string(),
      url: z.string(),
      fixedIn: z.string().nullable(),
      fixedOnTheWay: z.boolean(),
    }),
  ),
  dismissed: z.int(),
});

const change = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("licence"), version: z.string(), from: z.string(), to: z.string() }),
  z.object({ kind: z.enum(["installScript", "provenance"]), version: z.string() }),
]);

const notes = z.object({
  version: z.string(),
  publishedAt: time,
  prerelease: z.boolean(),
  backport: z.boolean(),
  withdrawn: z.boolean(),
  deprecated: z.string().nullable(),
  url: z.string(),
  html: z.string().describe("Sanitised. Empty where there are no notes."),
  truncated: z.boolean(),
});

const way = z.object({
  to: z.string().nullable().describe("Null when nothing is newer."),
  latest: z.string().nullable(),
  targets: versions.describe("The stable versions ahead, the newest first."),
  bump: z.enum(["major", "minor", "patch"]).nullable(),
  behind: z.int().describe("The stable versions on the way."),
  run: z
    .object({ withdrawn: z.boolean(), deprecated: z.string().nullable() })
    .nullable()
    .describe("Null where upstream lists no such version."),
  notesHost: z.string().nullable().describe("Null where it names no repository to look for notes in."),
  search: searchView,
  versions: versions.describe("All that `notes` pages through, the newest first."),
  withoutNotes: versions.describe(
    "Those with no notes that list a change. Anything may have changed in them.",
  ),
  leftOut: z.int().describe("Versions past the limit, of which the brief says nothing."),
  breaking: lines,
  security: lines,
  stopsAt: z.string().nullable().describe("Where these two lists reached their limit."),
  changes: z.array(change),
  notes: pageOf(notes),
});

export const briefView = z.object({
  stack: z.string(),
  source: z.string(),
  name: z.string(),
  url: z.string().nullable(),
  lookUp: z
    .enum(["waiting", "found", "missing", "refused", "failed", "private"])
    .nullable()
    .describe("Null where the stack no longer has the package."),
  runs: versions.describe("What the stack runs now."),
  from: z.string().nullable(),
  range: z.string().nullable().describe("Where the files give one, `from` is its lowest version."),
  checkedAt: time.describe("When its versions were last read."),
  advisories,
  way: way.nullable().describe("Null without the package's versions, or a version to measure from."),
});

export type BriefView = z.output<typeof briefView>;
export type WayView = z.output<typeof way>;
