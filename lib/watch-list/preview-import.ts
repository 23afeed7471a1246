import { z } from "zod";
import type { Actor } from "@/lib/accounts/actor";
import { typedUnread } from "@/lib/projects/project-name";
import { describeRule } from "@/lib/rules/describe";
import type { Rule } from "@/lib/rules/schema";
import { planImport, type Planned, type Upload } from "./plan-import";

const SHOWN = 100;

const counted = <Item extends z.ZodType>(item: Item) =>
  z.object({ count: z.int(), first: z.array(item).describe(`Up to ${SHOWN}.`) });

const entryView = z.object({ name: z.string(), to: z.string(), rule: z.string().describe("In words.") });

export const listPreview = z.object({
  format: z.enum(["yaml", "opml"]),
  add: counted(entryView).describe("Whether each exists upstream is found out by the import."),
  change: counted(entryView.extend({ before: z.string() })),
  unchanged: z.int(),
  failures: counted(z.object({ name: z.string(), reason: z.string() })),
  unknownDestinations: counted(z.string()).describe("Not in this workspace, or not verified."),
  unplaced: z.int().describe("How many projects go to `destinationId`."),
});

export type ListPreview = z.output<typeof listPreview>;

const inWords = ({ rule, paused }: { rule: Rule; paused: boolean }) =>
  [...describeRule(rule), ...(paused ? ["Paused"] : [])].join(" · ");

const viewOf = (entry: Planned) => ({
  name: typedUnread(entry),
  to: entry.to,
  rule: inWords(entry),
});

const firstOf = <Item, View>(items: Item[], view: (item: Item) => View) => ({
  count: items.length,
  first: items.slice(0, SHOWN).map(view),
});

export async function previewList(actor: Actor, workspaceId: number, upload: Upload): Promise<ListPreview> {
  const { format, unchanged, unplaced, ...plan } = await planImport(actor, workspaceId, upload);
  return {
    format,
    unchanged,
    unplaced,
    add: firstOf(plan.add, viewOf),
    change: firstOf(plan.change, (entry) => ({ ...viewOf(entry), before: inWords(entry.before) })),
    failures: firstOf(plan.failures, (failure) => failure),
    unknownDestinations: firstOf([...plan.unknownDestinations], (label) => label.slice(0, 100)),
  };
}
