import { MAX_FIELD_LENGTH, type Fields } from "../topics/fields";
import { addressIn } from "./cells";
import { LEFT, NO, NOT_TAKEN, PLAINLY_LEFT, type Use } from "./headings";
import type { Layout } from "./layout";

export interface Entry {
  row: number;
  email: string;
  fields: Fields;
  /** The file says that they unsubscribed, or must not be mailed. */
  left: boolean;
}

export interface Invalid {
  row: number;
  reason: string;
}

const quoted = (text: string) =>
  JSON.stringify(text.length > 60 ? `${text.slice(0, 59).toWellFormed()}…` : text);

const SAYS_LEFT: Partial<Record<Use, (value: string) => boolean>> = {
  status: (value) => LEFT.test(value),
  unsubscribed: (value) => !NO.test(value),
  subscribed: (value) => NO.test(value),
};

/** What a row says, or null for one that is no subscriber's: a blank row, a title, the header. */
export function readRow(
  { headerAt, emailAt, columns }: Layout,
  cells: string[],
  index: number,
): Entry | Invalid | null {
  const [row, cell] = [index + 1, cells[emailAt] ?? ""];
  if (index === headerAt || !cells.some(Boolean)) return null;
  const address = addressIn(cell);
  if (index < headerAt) return address && { row, reason: "It stands above the header." };
  if (!address)
    return { row, reason: cell ? `${quoted(cell)} is not an email address.` : "It has no address." };
  if (headerAt >= 0 && cells.slice(columns.length).some(Boolean))
    return {
      row,
      reason: "It has more cells than the header. Put quotes around a cell that holds a separator.",
    };

  const fields: Fields = {};
  let left = false;
  for (const [at, { use, field }] of columns.entries()) {
    const value = cells[at];
    if (!value) continue;
    if (use === "status" && NOT_TAKEN.test(value) && !LEFT.test(value))
      return { row, reason: `Its status is ${quoted(value)}.` };
    left ||= SAYS_LEFT[use]?.(value) ?? PLAINLY_LEFT.test(value);
    if (field) fields[field] = value;
  }
  const name = fields.name || [fields.first_name, fields.last_name].filter(Boolean).join(" ") || address.name;
  if (name) fields.name = name;

  const long = Object.keys(fields).find((field) => fields[field]!.length > MAX_FIELD_LENGTH);
  if (long) return { row, reason: `Its ${long} has more than ${MAX_FIELD_LENGTH} characters.` };
  return { row, email: address.email, fields, left };
}
