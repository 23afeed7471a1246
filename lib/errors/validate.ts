import { z } from "zod";
import { AppError, type ErrorCode } from ".";

/** The input as the schema reads it, or an error that names each wrong field and why. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  code: ErrorCode = "invalid_input",
) {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  if (code !== "invalid_input") throw new AppError(code);
  const details = parsed.error.issues.map(({ path, message }) => ({
    field: path.join(".") || "body",
    message,
  }));
  throw new AppError(code, { details });
}

/** A row's id, from a path, a query or a body. */
export const idSchema = z.coerce
  .number()
  .int()
  .min(1)
  .max(2 ** 31 - 1);

/** A delivery's id, of which there can be more. */
export const longIdSchema = z.coerce.number().int().min(1);

/** Any integer names a topic in the newsletter service's calls. */
export const topicIdSchema = z
  .union([z.number(), z.string().regex(/^-?\d+$/, "Use a whole number.")], "Use a whole number.")
  .transform(Number)
  .pipe(z.int32("Use a whole number that fits in 32 bits."));
