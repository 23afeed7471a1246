import { z } from "zod";
import { fieldNames } from "@/emails/fields";
import type { Actor } from "@/lib/accounts/actor";
import { invalidField } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { db } from "@/lib/platform/db";
import { requireTopic } from "./access";
import { viewTopic } from "./view-topic";

const CHOOSE = "Choose at least one field.";

export const fieldRemoval = z
  .object({ fields: z.array(z.string(), CHOOSE).min(1, CHOOSE) })
  .meta({ example: { fields: ["team"] } });

async function requireUnused(topicId: number, names: string[]) {
  const posts = await db().post.findMany({ where: { topicId, status: { notIn: ["sent", "cancelled"] } } });
  for (const { title, content, format } of posts) {
    const used = fieldNames(`${title}\n${content}`, format).find((name) => names.includes(name));
    if (used) throw invalidField("fields", `The post "${title}" still needs {{${used}}}.`);
  }
}

/** Removes personal fields from a topic, and their values from its readers. */
export async function removeFields(actor: Actor, topicId: number, input: unknown) {
  const topic = await requireTopic(actor, topicId);
  const { fields } = validate(fieldRemoval, input);
  if (fields.some((name) => !topic.fields.includes(name)))
    throw invalidField("fields", "Only fields that were added to this topic can be removed.");
  await requireUnused(topicId, fields);
  await db().$executeRaw`
    WITH readers AS (
      UPDATE "Reader" SET fields = fields - ${fields}::text[]
      WHERE "topicId" = ${topicId} AND jsonb_exists_any(fields, ${fields}::text[])
    )
    UPDATE "Topic" SET fields = ARRAY(SELECT name FROM unnest(fields) name WHERE name <> ALL(${fields}::text[]))
    WHERE id = ${topicId}`;
  return viewTopic(actor, topicId);
}
