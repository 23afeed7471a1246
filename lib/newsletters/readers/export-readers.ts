import { throttleActor, type Actor } from "@/lib/accounts/actor";
import { chunksById, mapChunks } from "@/lib/platform/chunks";
import { HOUR } from "@/lib/platform/clock";
import { db, sql } from "@/lib/platform/db";
import { writeCsv } from "../csv/write-csv";
import { requireTopic } from "../topics/access";
import { loadReaders } from "./list-readers";

const EXPORTS = { count: 30, per: HOUR };

const readerChunks = (topicId: number) =>
  chunksById((after) => loadReaders(topicId, sql`id > ${after} ORDER BY id LIMIT 2000`));

/** For the account's export. */
export async function* readersOfWorkspace(workspaceId: number) {
  for (const { id: topicId } of await db().topic.findMany({ where: { workspaceId }, orderBy: { id: "asc" } }))
    yield* mapChunks(readerChunks(topicId), (reader) => ({ topicId, ...reader }));
}

/** The pieces of a CSV file, which imports back to the same list. */
export async function exportReaders(actor: Actor, topicId: number) {
  const names = ["name", ...(await requireTopic(actor, topicId)).fields];
  await throttleActor(actor, "export-readers", EXPORTS);
  const rows = mapChunks(readerChunks(topicId), ({ email, fields, status, createdAt }) => [
    email,
    ...names.map((name) => (Object.hasOwn(fields, name) ? fields[name] : "")),
    status,
    createdAt,
  ]);
  return writeCsv(["email", ...names, "status", "created_at"], rows);
}
