import { z } from "zod";

/** What was typed into a search box, lower-cased. PostgreSQL refuses a NUL. */
export const searchText = z
  .string()
  .trim()
  .toLowerCase()
  .max(254, "Use at most 254 characters.")
  .regex(/^[^\0]*$/, "Use plain text.")
  .default("");
