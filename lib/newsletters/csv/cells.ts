import { emailAddress } from "@/lib/subscriptions/email-address";

/** A cell as one trimmed line, without the apostrophe that keeps a spreadsheet from reading a formula. */
export const tidyCell = (cell: string) =>
  cell
    .replace(/[\s\p{Cc}\u200b]+/gu, " ")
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
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .normalize("NFC")
    .slice(0, 40)
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("_") ?? "";
