import { z } from "zod";

const named = z.object({ source: z.string(), name: z.string() });
const version = z.string().nullable().describe("For a range, its lowest. Null where the files do not say.");

export const preview = z.object({
  dependencies: z.array(named.extend({ version, direct: z.boolean() })),
  skipped: z.array(z.object({ name: z.string(), reason: z.string() })),
  files: z.array(
    z.object({
      path: z.string(),
      kind: z.string(),
      lacks: z.string().optional().describe("A file to send with it, without which `direct` is a guess."),
    }),
  ),
});
export type Preview = z.output<typeof preview>;

export const repositoryPreview = preview.extend({ repository: z.string().describe("As GitHub spells it.") });

export const changes = z.object({
  added: z.array(named.extend({ version })),
  changed: z.array(named.extend({ from: version, to: version })),
  removed: z.array(named.extend({ version })),
});
export type Changes = z.output<typeof changes>;

export const syncPreview = preview.extend({
  changes,
  pathsBefore: z.array(z.string()).describe("The files that the last sync read."),
});

export const syncReport = z.object({
  message: z.string().describe("The counts, in a sentence."),
  stackId: z.int(),
  added: z.int(),
  changed: z.int().describe("Those that changed version."),
  removed: z.int(),
  total: z.int(),
  skipped: z.int(),
  private: z.int().describe("Those of the total that fit a private scope."),
  url: z.string().describe("The stack's page."),
});
export type SyncReport = z.output<typeof syncReport>;

export const syncKey = z.object({
  key: z.string().describe("Shown only this once."),
  command: z.string().describe("For CI. It reads the key from SHIPBELL_KEY."),
});
export type SyncKey = z.output<typeof syncKey>;
