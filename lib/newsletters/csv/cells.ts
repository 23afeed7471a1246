import { emailAddress } from "@/lib/subscriptions/email-address";

/** No script stacks more, and normalising a run of them takes the square of its length. */
const EXCESS_ACCENTS = /(\p{M}{30})\p{M}+/gu;

/**
 * A cell as one trimmed line. It loses the marks that would reverse the text around it, and the apostrophe that keeps
 * a spreadsheet from reading a formula.
 */
export const tidyCell = (cell: string) =>
  cell
    .toWellFormed()
    .replace(EXCESS_ACCENTS, "$1")
    .normalize()
    .replace(/[\u200b\u202a-\u202e\u2066-\u2069]/g, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .replace(/^'(?=[=+\-@＝＋－＠])/, "");

/** The address in a cell, and the name if it has the form `Name <address>`. */
export function addressIn(cell: string) {
  const email = cell.includes("@") && emailAddress.safeParse(cell.replace(/^"(.*)"$/, "$1")).data;
  if (!email) return null;
  return { email, name: /^"?([^<]*?)"? ?</.exec(cell)?.[1] };
}

/** A heading as the name of a personal field: "Société / Team" is `societe_team`. */
export const keyOf = (heading: string) =>
  heading
    .slice(0, 200)
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .normalize("NFC")
    .slice(0, 40)
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("_") ?? "";
