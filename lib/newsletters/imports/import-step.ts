import type { JobStep } from "@/lib/jobs/job";
import { now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import type { Entry } from "../csv/read-row";
import { vouch, type Outcome } from "../readers/vouch";

/**
 * Adds the readers of one part, and says whether there may be another. They, the report and the cursor commit
 * together under the import's lock, so neither a crash nor a second worker counts a row twice.
 */
export const importNextPart = (id: number) =>
  db().$transaction(async (tx) => {
    const [current] = await tx.$queryRaw<{ topicId: number; cursor: number }[]>`
      SELECT "topicId", cursor FROM "ReaderImport" WHERE id = ${id} AND "finishedAt" IS NULL FOR NO KEY UPDATE`;
    if (!current) return false;
    const where = { importId: id, number: current.cursor };
    const part = await tx.readerImportPart.findFirst({ where, select: { pending: true } });
    if (!part?.pending) {
      await tx.readerImport.update({ where: { id }, data: { finishedAt: now() } });
      // By the statistics from before the import, a post would read a table for each reader, and an export for each chunk.
      if (current.cursor > 1)
        await tx.$executeRaw`
          ANALYZE (SKIP_LOCKED) "Address" (id, "suppressedAt"), "Destination" (id),
            "Reader" (id, "topicId", status, "removedAt")`;
      return false;
    }

    // The tables grow faster than their statistics, and a foreign key's plan from when they were small reads them whole.
    await tx.$executeRaw`SET LOCAL enable_seqscan = off`;
    await tx.$executeRaw`DISCARD PLANS`;
    const entries: Entry[] = JSON.parse(part.pending);
    const outcomes = await vouch(tx, current.topicId, entries);
    const rowsThatAre = (outcome: Outcome) =>
      entries.filter((_, at) => outcomes[at] === outcome).map(({ row }) => row);
    const duplicate = rowsThatAre("duplicate");
    const suppressed = rowsThatAre("suppressed");
    await tx.$executeRaw`
      UPDATE "ReaderImportPart" SET pending = NULL, duplicate = ${duplicate}::int[], suppressed = ${suppressed}::int[]
      WHERE "importId" = ${id} AND number = ${current.cursor}`;
    await tx.readerImport.update({
      where: { id },
      data: {
        cursor: { increment: 1 },
        added: { increment: rowsThatAre("added").length },
        duplicate: { increment: duplicate.length },
        suppressed: { increment: suppressed.length },
      },
    });
    return true;
  });

export const readerImportStep: JobStep = async ({ key }) =>
  (await importNextPart(Number(key))) ? { dueAt: now() } : null;
