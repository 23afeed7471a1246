import { z } from "zod";

export const MAX_NAME_LENGTH = 60;

const NEEDED = "Enter a name.";

/** The name of a person, which may be empty. */
export const nameOrEmpty = z
  .string(NEEDED)
  .trim()
  .max(MAX_NAME_LENGTH, `Use at most ${MAX_NAME_LENGTH} characters.`)
  .refine((name) => !/\p{Cc}/u.test(name), "Use one line of plain text.");

/** The name of a workspace or a key. */
export const nameSchema = nameOrEmpty.min(1, NEEDED);
