import type { Actor } from "@/lib/accounts/actor";
import { AppError, refusal } from "@/lib/errors";
import { queueJob } from "@/lib/jobs/job";
import { fromNow, now, SECOND } from "@/lib/platform/clock";
import { db, type Json, type Transaction } from "@/lib/platform/db";
import { startJobs } from "@/lib/scheduling/start-work";
import { figure } from "@/lib/utils/figures";
import { ensureTopic, requireTopic } from "../topics/access";
import { addFields } from "../topics/fields";
import { importNextPart } from "./import-step";
import { openUpload, type Upload } from "./upload";
import { describeImport, reportOf } from "./view-imports";

/** If the request that is doing an import dies, the job takes over after this long. */
const TAKE_OVER_AFTER = 20 * SECOND;

const MAX_READERS = 10_000_000;

/** The topic is locked. Rows that other imports have yet to add count too. */
async function refuseIfFull(tx: Transaction, topicId: number, rows: number) {
  const [held] = await tx.$queryRaw<{ count: number }[]>`
    SELECT ((SELECT COUNT(*) FROM "Reader" WHERE "topicId" = ${topicId} AND status = 'active') + (
      SELECT COALESCE(SUM(total - invalid - added - duplicate - suppressed), 0)
      FROM "ReaderImport" WHERE "topicId" = ${topicId} AND "finishedAt" IS NULL))::int AS count`;
  if (held!.count + rows > MAX_READERS)
    throw refusal(
      "file",
      `An import may take a topic to at most ${figure(MAX_READERS)} subscribers.`,
      "too_large",
    );
}

/** Stores a file's rows in parts, and queues the job. A file that is refused halfway leaves nothing. */
async function stage(
  actor: Actor,
  topicId: number,
  { parts, fields }: Awaited<ReturnType<typeof openUpload>>,
  wait: number,
) {
  const { id } = await db().readerImport.create({ data: { createdAt: now() } });
  try {
    const counts = { total: 0, invalid: 0 };
    let number = 0;
    for await (const { entries, invalid } of parts) {
      const part = { pending: JSON.stringify(entries), invalid: invalid as object as Json };
      await db().readerImportPart.createMany({ data: { importId: id, number: number++, ...part } });
      counts.total += entries.length + invalid.length;
      counts.invalid += invalid.length;
    }
    return await db().$transaction(async (tx) => {
      if (actor.kind === "operator") await ensureTopic(actor, topicId, tx);
      await addFields(tx, topicId, fields, "file");
      await refuseIfFull(tx, topicId, counts.total - counts.invalid);
      await queueJob(tx, { kind: "readerImport", key: String(id), dueAt: fromNow(wait) });
      return tx.readerImport.update({ where: { id }, data: { ...counts, topicId } });
    });
  } catch (error) {
    await db().readerImport.deleteMany({ where: { id } });
    throw error;
  }
}

/** Answers once the file is read, and adds its readers in the background. The actor vouches for their consent. */
export async function startReaderImport(actor: Actor, topicId: number, upload: Upload) {
  const file = await openUpload(actor, await requireTopic(actor, topicId), upload);
  const started = await stage(actor, topicId, file, 0);
  startJobs("readerImport");
  return describeImport(started);
}

/** The same, but it answers at the end, with the pieces of the report. For the operator's key any integer is a topic. */
export async function importReaders(actor: Actor, topicId: number, upload: Upload) {
  const isNew = actor.kind === "operator" && !(await db().topic.count({ where: { id: topicId } }));
  const file = await openUpload(actor, isNew ? { fields: [] } : await requireTopic(actor, topicId), upload);
  const { id } = await stage(actor, topicId, file, TAKE_OVER_AFTER);
  while (await importNextPart(id));
  await db().job.deleteMany({ where: { kind: "readerImport", key: String(id) } });
  const finished = await db().readerImport.findUnique({ where: { id } });
  if (!finished) throw new AppError("not_found");
  return reportOf(finished);
}
