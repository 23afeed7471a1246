import { z } from "zod";
import { oneLine } from "@/emails/one-line";

export const MAX_NAME_LENGTH = 60;

const NEEDED = "Enter a name.";

/** The name of a person, which may be empty. */
export const nameOrEmpty = z
  .string(NEEDED)
  .trim()
  .max(MAX_NAME_LENGTH, `Use at most ${MAX_NAME_LENGTH} characters.`)
  .refine((name) => !/\p{Cc}/u.test(name), "Use one line of plain text.");

/** A name from another service, where nobody can be asked to mend it. */
export const fitName = (name?: string | null) => oneLine(name ?? "", MAX_NAME_LENGTH) || null;

/** The name of a workspace or a key. */
export const nameSchema = nameOrEmpty.min(1, NEEDED);
