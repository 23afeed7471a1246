import type { Reader, Topic } from "@/lib/platform/db";

/** A reader's personal fields. One that is empty is left out. */
export type Fields = Record<string, string>;

/** The names of the personal fields that a topic's posts may use. */
export const knownFields = ({ fields }: Pick<Topic, "fields">) => ["name", "email", ...fields];

export const fieldsOf = ({ email, fields }: Pick<Reader, "email" | "fields">): Fields => ({
  ...(fields as Fields),
  email,
});
