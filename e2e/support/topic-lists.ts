// For in-process tests of who is on a topic's list, which is topic 7 unless they name another.
import { POST as importRoute } from "@/app/api/v1/topics/[topicId]/subscribers/import/route";
import { listReaders } from "@/lib/newsletters/readers/list-readers";
import { readerToken } from "@/lib/newsletters/readers/token";
import { db } from "@/lib/platform/db";
import { unsubscribeByLink } from "@/lib/subscriptions/by-link";
import { call } from "./routes";
import { operator } from "./world";

export const [A, B, C] = ["a@example.com", "b@example.com", "c@example.com"];

export async function textOf(pieces) {
  let text = "";
  for await (const piece of await pieces) text += piece;
  return text;
}
export const codeOf = (attempt) =>
  attempt.then(
    () => "ok",
    ({ code }) => code,
  );

export const importFile = (body, topicId = 7) =>
  call(importRoute, { body, params: { topicId: String(topicId) } });
export const readerRow = (email, topicId = 7) => db().reader.findFirstOrThrow({ where: { email, topicId } });
export const leave = async (email, topicId?) =>
  unsubscribeByLink(readerToken(await readerRow(email, topicId)));
export const suppress = (email) =>
  db().address.update({ where: { email }, data: { suppressedAt: new Date(), suppressedFor: "Bounced." } });
export const listed = async (topicId = 7, query = {}) =>
  (await listReaders(operator, topicId, query)).items
    .map(({ email, status, fields }) => ({ email, status, fields }))
    .reverse();
export const NONE = { added: 0, duplicate: 0, suppressed: 0, invalid: [] };
