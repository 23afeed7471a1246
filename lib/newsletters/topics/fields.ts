import { invalidField } from "@/lib/errors";
import type { Reader, Topic, Transaction } from "@/lib/platform/db";

const MAX_FIELDS = 30;
export const MAX_FIELD_LENGTH = 500;

/** A reader's personal fields. One that is empty is left out. */
export type Fields = Record<string, string>;

/** The names of the personal fields that a topic's posts may use. */
export const knownFields = ({ fields }: Pick<Topic, "fields">) => ["name", "email", ...fields];

export const fieldsOf = ({ email, fields }: Pick<Reader, "email" | "fields">): Fields => ({
  ...(fields as Fields),
  email,
});

/** A topic's own fields with these among them. Too many are refused, as an error about `source`. */
export function withFields({ fields }: Pick<Topic, "fields">, names: string[], source: string) {
  const all = [...new Set([...fields, ...names.filter((name) => name !== "name")])];
  if (all.length <= MAX_FIELDS) return all;
  throw invalidField(
    source,
    `A topic may have ${MAX_FIELDS} personal fields, and this would make ${all.length}. Leave out those that no post needs, or remove some in the topic's settings.`,
  );
}

export async function addFields(tx: Transaction, topicId: number, names: string[], source: string) {
  const [topic] = await tx.$queryRaw<Pick<Topic, "fields">[]>`
    SELECT fields FROM "Topic" WHERE id = ${topicId} FOR NO KEY UPDATE`;
  if (topic)
    await tx.topic.update({ where: { id: topicId }, data: { fields: withFields(topic, names, source) } });
}
