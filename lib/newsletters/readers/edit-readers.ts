import { z } from "zod";
import type { Actor } from "@/lib/accounts/actor";
import { AppError, invalidField } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { db, sql } from "@/lib/platform/db";
import { emailAddress } from "@/lib/subscriptions/email-address";
import { keyOf, tidyCell } from "../csv/cells";
import { meaningOf } from "../csv/headings";
import { requireTopic } from "../topics/access";
import { addFields, MAX_FIELD_LENGTH } from "../topics/fields";
import { hideReader } from "./end-readers";
import { loadReaders } from "./list-readers";
import { vouch } from "./vouch";

export const fieldValue = z
  .string("Use text.")
  .max(MAX_FIELD_LENGTH, `Use at most ${MAX_FIELD_LENGTH} characters.`)
  .overwrite(tidyCell);

const fieldName = z
  .string()
  .refine(
    (name) => keyOf(name) === name && (meaningOf(name) === "field" || /^((first|last)_)?name$/.test(name)),
  );

export const newReader = z
  .object({
    email: emailAddress,
    fields: z
      .record(
        fieldName,
        fieldValue,
        "Name a field in lower-case letters, digits and _, and not as a status or an address.",
      )
      .default({})
      .describe("Personal fields, such as `name`."),
  })
  .meta({ example: { email: "reader@example.com", fields: { name: "Reader" } } });

const REFUSALS = {
  duplicate: "This address is subscribed already.",
  suppressed: "This address unsubscribed, bounced or complained, so it cannot be added.",
};

/** The actor vouches for their consent. */
export async function addReader(actor: Actor, topicId: number, input: unknown) {
  await requireTopic(actor, topicId);
  const { email, fields: given } = validate(newReader, input);
  const fields = Object.fromEntries(Object.entries(given).filter(([, value]) => value));
  const destination = await db().$transaction(async (tx) => {
    const [outcome] = await vouch(tx, topicId, [{ email, fields }]);
    if (outcome !== "added") throw invalidField("email", REFUSALS[outcome!]);
    await addFields(tx, topicId, Object.keys(fields), "fields");
    return tx.destination.findFirstOrThrow({ where: { own: true, channel: "email", target: email } });
  });
  return (await loadReaders(topicId, sql`"destinationId" = ${destination.id}`))[0]!;
}

export async function removeReader(actor: Actor, topicId: number, readerId: number) {
  await requireTopic(actor, topicId);
  const reader = await db().reader.findFirst({ where: { id: readerId, topicId, removedAt: null } });
  if (!reader) throw new AppError("not_found");
  await db().$transaction((tx) => hideReader(tx, reader));
}
