import { domainToASCII } from "node:url";
import { z } from "zod";

const MAX_LENGTH = 254;
const HINT = "Enter an email address such as you@example.com.";
// `=?` opens an encoded word, which a header's reader would decode into another address.
const ADDRESS =
  /^(?!.*=\?)(?=[^@]{1,64}@)[\w!#$%&'*+/=?^`{|}~-]+(\.[\w!#$%&'*+/=?^`{|}~-]+)*@([a-z\d]([a-z\d-]{0,61}[a-z\d])?\.)+[a-z][a-z\d-]{0,61}[a-z\d]$/;

function normalise(text: string) {
  const pasted = text
    .replace(/\p{Cf}/gu, "")
    .trim()
    .toLowerCase();
  const address = (/^[^<>@]*<([^<>]+)>$/.exec(pasted)?.[1] ?? pasted).replace(/^mailto:/, "");
  return address.replace(/(?<=@)[^@/]*\P{ASCII}[^@/]*$/u, domainToASCII);
}

/** An address as people type or paste it, lower-cased. */
export const emailAddress = z
  .string(HINT)
  .max(MAX_LENGTH + 100, { error: `An email address has at most ${MAX_LENGTH} characters.`, abort: true })
  .transform(normalise)
  .pipe(
    z
      .string()
      .max(MAX_LENGTH, { error: `An email address has at most ${MAX_LENGTH} characters.`, abort: true })
      .regex(ADDRESS, HINT),
  )
  .meta({ format: "email", example: "you@example.com" });

/** The inbox that an address reaches: `+tags`, and at Gmail dots, make many addresses of one. */
export function inboxOf(email: string) {
  const [local, domain] = email.split("@") as [string, string];
  const name = local.replace(/\+.*/, "");
  return /^(gmail|googlemail)\.com$/.test(domain)
    ? `${name.replaceAll(".", "")}@gmail.com`
    : `${name}@${domain}`;
}
