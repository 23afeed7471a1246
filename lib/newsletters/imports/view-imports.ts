import { z } from "zod";
import type { Actor } from "@/lib/accounts/actor";
import { AppError } from "@/lib/errors";
import { jsonPieces } from "@/lib/platform/chunks";
import { db, type ReaderImport } from "@/lib/platform/db";
import { writeCsv } from "../csv/write-csv";
import { requireTopic } from "../topics/access";

export const invalidRow = z.object({
  row: z.int().describe("As a spreadsheet numbers it."),
  reason: z.string(),
});

const counts = {
  added: z.int(),
  duplicate: z.int().describe("Subscribed already, or earlier in the file."),
  suppressed: z.int().describe("Unsubscribed, bounced or complained, here or according to the file."),
};

export const importReport = z.object({ ...counts, invalid: z.array(invalidRow) });

export const readerImportView = z.object({
  id: z.int(),
  total: z.int(),
  ...counts,
  invalid: z.int(),
  createdAt: z.iso.datetime(),
  finishedAt: z.iso.datetime().nullable(),
});

export const readerImportDetail = readerImportView.extend({
  firstRows: z
    .object({ duplicate: z.array(z.int()), suppressed: z.array(z.int()), invalid: z.array(invalidRow) })
    .describe("Up to 20 of each kind. The report has all."),
});

export type ReaderImportDetail = z.infer<typeof readerImportDetail>;
type InvalidRow = z.infer<typeof invalidRow>;

const FIRST_ROWS = 20;

export function describeImport(row: ReaderImport) {
  const { id, total, added, duplicate, suppressed, invalid } = row;
  const createdAt = row.createdAt.toISOString();
  const finishedAt = row.finishedAt?.toISOString() ?? null;
  return { id, total, added, duplicate, suppressed, invalid, createdAt, finishedAt };
}

/** What became of the rows that were not added, part by part. */
async function* partsOf({ id, cursor }: ReaderImport) {
  for (let number = 0; number < cursor; number++) {
    const { invalid, ...rows } = await db().readerImportPart.findFirstOrThrow({
      where: { importId: id, number },
      select: { duplicate: true, suppressed: true, invalid: true },
    });
    yield { ...rows, invalid: invalid as InvalidRow[] };
  }
}

/** The pieces of `importReport` as JSON, which a file of invalid rows makes as long as itself. */
export async function* reportOf(finished: ReaderImport) {
  const { added, duplicate, suppressed } = finished;
  async function* invalidRows() {
    for await (const part of partsOf(finished)) yield part.invalid;
  }
  yield `{"added":${added},"duplicate":${duplicate},"suppressed":${suppressed},"invalid":`;
  yield* jsonPieces(invalidRows());
  yield "}";
}

async function detailOf(found: ReaderImport): Promise<ReaderImportDetail> {
  const firstRows: ReaderImportDetail["firstRows"] = { duplicate: [], suppressed: [], invalid: [] };
  const kinds = ["duplicate", "suppressed", "invalid"] as const;
  if (found.finishedAt) {
    for await (const part of partsOf(found)) {
      for (const kind of kinds)
        Object.assign(firstRows, { [kind]: [...firstRows[kind], ...part[kind]].slice(0, FIRST_ROWS) });
      if (kinds.every((kind) => firstRows[kind].length >= Math.min(found[kind], FIRST_ROWS))) break;
    }
  }
  return { ...describeImport(found), firstRows };
}

async function findImport(actor: Actor, topicId: number, id: number) {
  await requireTopic(actor, topicId);
  const found = await db().readerImport.findFirst({ where: { id, topicId } });
  if (!found) throw new AppError("not_found");
  return found;
}

export const viewReaderImport = async (actor: Actor, topicId: number, id: number) =>
  detailOf(await findImport(actor, topicId, id));

/** The newest few. */
export async function listReaderImports(actor: Actor, topicId: number) {
  await requireTopic(actor, topicId);
  const imports = await db().readerImport.findMany({ where: { topicId }, orderBy: { id: "desc" }, take: 3 });
  return { items: await Promise.all(imports.map(detailOf)) };
}

/** Stops an import, or drops its report. Those whom it has added stay. */
export async function removeReaderImport(actor: Actor, topicId: number, id: number) {
  await findImport(actor, topicId, id);
  await db().readerImport.deleteMany({ where: { id } });
}

/** The pieces of a CSV file with every row that was not added. */
export async function exportImportReport(actor: Actor, topicId: number, id: number) {
  const found = await findImport(actor, topicId, id);
  async function* rows() {
    for await (const { duplicate, suppressed, invalid } of partsOf(found)) {
      const all: [number, string, string][] = [
        ...duplicate.map((row): [number, string, string] => [row, "duplicate", ""]),
        ...suppressed.map((row): [number, string, string] => [row, "suppressed", ""]),
        ...invalid.map(({ row, reason }): [number, string, string] => [row, "invalid", reason]),
      ];
      yield all.sort(([a], [b]) => a - b);
    }
  }
  return writeCsv(["row", "outcome", "reason"], rows());
}
