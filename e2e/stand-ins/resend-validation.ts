import { z } from "zod";
import type { Reply } from "./http";

export function resendError(statusCode: number, name: string, message: string) {
  return { status: statusCode, body: { statusCode, name, message } } satisfies Reply;
}

/** `Name <a@example.com>` and `A@example.com` are both `a@example.com`. */
export const bareAddress = (mailbox: string) => (/<([^<>]*)>$/.exec(mailbox)?.[1] ?? mailbox).toLowerCase();

const FORMAT =
  "The email address needs to follow the `email@example.com` or `Name <email@example.com>` format.";
const isAddress = (address: string) => z.regexes.html5Email.test(address) && /@.+\./.test(address);
const mailbox = z.string().refine((value) => isAddress(bareAddress(value)), FORMAT);
const mailboxes = z.preprocess((value) => [value].flat(), z.array(mailbox).min(1).max(50));
const tagText = z
  .string()
  .regex(/^[\w-]{1,256}$/, "Tags should only contain ASCII letters, numbers, _ or -.");

const emailSchema = z.object({
  from: mailbox,
  to: mailboxes,
  reply_to: mailboxes.optional(),
  subject: z.string().regex(/^[^\n]*$/, "The `\\n` is not allowed in the `subject` field."),
  html: z.string().default(""),
  text: z.string().default(""),
  headers: z.record(z.string(), z.string()).default({}),
  tags: z.array(z.object({ name: tagText, value: tagText })).optional(),
});

export type Email = z.infer<typeof emailSchema>;

/** Checks one email of a request. `rejects` are well-formed addresses to refuse all the same. */
export function validateEmail(input: unknown, rejects: string[]) {
  const missing = (field: string) => ({
    refusal: resendError(422, "missing_required_field", `Missing ${field} field.`),
  });
  const invalid = (field: string, why: string) => ({
    refusal: resendError(422, "validation_error", `Invalid \`${field}\` field. ${why}`),
  });

  const absent = ["to", "from", "subject"].find((field) => !Object(input)[field]);
  if (absent) return missing(`\`${absent}\``);

  const { data: email, error } = emailSchema.safeParse(input);
  if (error) return invalid(String(error.issues[0]!.path[0]), error.issues[0]!.message);
  if (!email.html && !email.text) return missing("`html` or `text`");
  if (rejects.some((address) => isSentTo(email, address))) return invalid("to", FORMAT);
  return { email };
}

export const isSentTo = ({ to }: Pick<Email, "to">, address: string) =>
  to.some((mailbox) => bareAddress(mailbox) === bareAddress(address));
