import { throttleActor, type Actor } from "@/lib/accounts/actor";
import { chunksById, mapChunks } from "@/lib/platform/chunks";
import { HOUR } from "@/lib/platform/clock";
import { db, sql, type Topic } from "@/lib/platform/db";
import { writeCsv } from "../csv/write-csv";
import { requireTopic } from "../topics/access";
import { loadReaders } from "./list-readers";

const EXPORTS = { count: 30, per: HOUR };

/** A reader has a name and the topic's fields, of up to 500 characters each. */
const FIELDS_AT_ONCE = 4000;

function readerChunks({ id, fields }: Topic) {
  const rows = Math.ceil(FIELDS_AT_ONCE / (1 + fields.length));
  return chunksById((after) => loadReaders(id, sql`id > ${after} ORDER BY id LIMIT ${rows}`));
}

/** For the account's export. */
export async function* readersOfWorkspace(workspaceId: number) {
  for (const topic of await db().topic.findMany({ where: { workspaceId }, orderBy: { id: "asc" } }))
    yield* mapChunks(readerChunks(topic), (reader) => ({ topicId: topic.id, ...reader }));
}

/** The pieces of a CSV file, which imports back to the same list. */
export async function exportReaders(actor: Actor, topicId: number) {
  const topic = await requireTopic(actor, topicId);
  const names = ["name", ...topic.fields];
  await throttleActor(actor, "export-readers", EXPORTS);
  const rows = mapChunks(readerChunks(topic), ({ email, fields, status, createdAt }) => [
    email,
    ...names.map((name) => (Object.hasOwn(fields, name) ? fields[name] : "")),
    status,
    createdAt,
  ]);
  return writeCsv(["email", ...names, "status", "created_at"], rows);
}
