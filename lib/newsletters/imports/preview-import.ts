import { z } from "zod";
import type { Actor } from "@/lib/accounts/actor";
import { requireTopic } from "../topics/access";
import { openUpload, type Upload } from "./upload";
import { invalidRow } from "./view-imports";

const SHOWN = 5;

export const importPreview = z.object({
  columns: z.array(z.object({ heading: z.string(), use: z.string(), field: z.string().nullable() })),
  valid: z.int().describe("Rows with an address, whether or not it is subscribed already."),
  left: z.int().describe("Rows that the file marks as unsubscribed, which are not among the valid."),
  invalid: z.int(),
  firstValid: z.array(
    z.object({ row: z.int(), email: z.string(), fields: z.record(z.string(), z.string()) }),
  ),
  firstInvalid: z.array(invalidRow),
});

export type ImportPreview = z.infer<typeof importPreview>;

/** How a file would be read. It stores nothing of it, and looks up no address. */
export async function previewImport(actor: Actor, topicId: number, upload: Upload) {
  const { layout, parts } = await openUpload(actor, await requireTopic(actor, topicId), upload);
  const preview: ImportPreview = {
    columns: layout.columns,
    valid: 0,
    left: 0,
    invalid: 0,
    firstValid: [],
    firstInvalid: [],
  };
  for await (const { entries, invalid } of parts) {
    const valid = entries.filter(({ left }) => !left);
    preview.valid += valid.length;
    preview.left += entries.length - valid.length;
    preview.invalid += invalid.length;
    for (const { row, email, fields } of valid.slice(0, SHOWN - preview.firstValid.length))
      preview.firstValid.push({ row, email, fields });
    preview.firstInvalid.push(...invalid.slice(0, SHOWN - preview.firstInvalid.length));
  }
  return preview;
}
