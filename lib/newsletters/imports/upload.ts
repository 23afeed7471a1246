import { z } from "zod";
import { throttleActor, type Actor } from "@/lib/accounts/actor";
import { AppError } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { HOUR } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import type { Topic } from "@/lib/platform/db";
import { readCsv } from "../csv/read-csv";
import { withFields } from "../topics/fields";

const MB = 1024 * 1024;
const FILES = { count: 60, per: HOUR };
const COLUMN = "Use a column's number, counting from 1.";

export const uploadQuery = z.object({
  column: z.coerce
    .number(COLUMN)
    .int(COLUMN)
    .min(1, COLUMN)
    .optional()
    .describe("Which column holds the addresses, counting from 1. Needed only when several do."),
});

/** A file on its way in. */
export interface Upload {
  query: unknown;
  /** As its sender states it, or 0. */
  size: number;
  bytes: AsyncIterable<Uint8Array>;
}

/** Vercel passes no larger request to a function. */
export const maxFileBytes = () => (config().VERCEL ? 4 : 200) * MB;

function checkSize(size: number) {
  if (size <= maxFileBytes()) return;
  const message = `A file may have at most ${maxFileBytes() / MB} MB. Split it, and import the parts in turn.`;
  throw new AppError("too_large", { details: [{ field: "file", message }] });
}

async function* withinLimit({ bytes }: Upload) {
  let size = 0;
  for await (const chunk of bytes) {
    checkSize((size += chunk.length));
    yield chunk;
  }
}

/** Starts reading a file for a topic, within the limits. */
export async function openUpload(actor: Actor, topic: Pick<Topic, "fields">, upload: Upload) {
  const { column } = validate(uploadQuery, upload.query);
  checkSize(upload.size);
  await throttleActor(actor, "read-csv", FILES);
  const file = await readCsv(withinLimit(upload), column);
  const fields = file.layout.columns.flatMap(({ field }) => field ?? []);
  withFields(topic, fields, "file");
  return { ...file, fields };
}
