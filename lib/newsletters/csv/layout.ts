import { invalidField } from "@/lib/errors";
import { addressIn, keyOf } from "./cells";
import { meaningOf, mentionsMail, PLAINLY_LEFT, type Use } from "./headings";

export interface Column {
  heading: string;
  use: Use;
  /** The personal field that it fills. */
  field: string | null;
}

export interface Layout {
  /** The header's index among the rows, or -1. */
  headerAt: number;
  emailAt: number;
  columns: Column[];
}

const HEADER_WITHIN = 30;
const FIELDS: Partial<Record<Use, string>> = { name: "name", firstName: "first_name", lastName: "last_name" };

const hasAddress = (cells: string[]) => cells.some(addressIn);

/** A title may stand above the header, and may speak of mail too. */
export function findHeader(rows: string[][]) {
  const top = rows.slice(0, HEADER_WITHIN);
  const namesAddresses = (cells: string[]) =>
    !hasAddress(cells) && cells.some((cell) => meaningOf(cell) === "email");
  const first = top.findIndex(namesAddresses);
  if (first >= 0) {
    // A lone "Emails" is a title if a header follows it.
    const next = top.findIndex((cells, at) => at > first && (hasAddress(cells) || namesAddresses(cells)));
    return top[first]!.filter(Boolean).length === 1 && namesAddresses(top[next] ?? []) ? next : first;
  }
  const above = top.slice(0, Math.max(0, top.findIndex(hasAddress)));
  return above.findLastIndex(
    (cells) =>
      !cells.join().includes("@") && cells.some((cell) => mentionsMail(cell) || meaningOf(cell) in FIELDS),
  );
}

function findAddresses(header: string[], body: string[][], width: number) {
  const addressesAt = (at: number) => body.map((cells) => addressIn(cells[at] ?? "")?.email);
  const filled = Array.from({ length: width }, (_, at) => at).filter((at) => addressesAt(at).some(Boolean));
  const headed = filled.filter(
    (at) => meaningOf(header[at] ?? "") === "email" || mentionsMail(header[at] ?? ""),
  );
  const [first = header.findIndex((cell) => meaningOf(cell) === "email"), ...others] = headed.length
    ? headed
    : filled;
  if (first < 0)
    throw invalidField("file", "No column of email addresses was found in the file's first rows.");

  // A column that only repeats the addresses, as a user name often does, is no rival.
  const chosen = addressesAt(first);
  const rivals = others.filter((at) => addressesAt(at).some((email, row) => email && email !== chosen[row]));
  if (rivals.length === 0) return first;
  const names = [first, ...rivals].map(
    (at) => `${at + 1}${header[at] ? ` ("${header[at].slice(0, 40)}")` : ""}`,
  );
  throw invalidField(
    "column",
    `Columns ${new Intl.ListFormat("en").format(names)} each hold addresses. Give the number of the column to import.`,
  );
}

/** What a file's columns are, from its first rows. `column` counts from 1, and says where the addresses are. */
export function findLayout(rows: string[][], column?: number): Layout {
  const headerAt = findHeader(rows);
  const [header = [], body] = [rows[headerAt], rows.slice(headerAt + 1)];
  const width = rows[headerAt]?.length ?? Math.max(...body.map((cells) => cells.length));
  if (column && column > width) throw invalidField("column", `The file has no column ${column}.`);
  const emailAt = column ? column - 1 : findAddresses(header, body, width);

  const people = body.filter((cells) => addressIn(cells[emailAt] ?? ""));
  const taken = new Set<string>();
  const columns = Array.from({ length: width }, (_, at): Column => {
    const heading = header[at] ?? "";
    const values = people.map((cells) => cells[at] ?? "");
    if (at === emailAt) return { heading, use: "email", field: null };
    if (values.some((value) => PLAINLY_LEFT.test(value))) return { heading, use: "status", field: null };
    const looksLikeName = headerAt < 0 && values.some((value) => /^\p{L}[^@]*$/u.test(value));
    const use = looksLikeName ? "name" : meaningOf(heading);
    const field = use === "field" ? keyOf(heading) : (FIELDS[use] ?? null);
    if (use === "email" || (field && taken.has(field))) return { heading, use: "ignored", field: null };
    if (field) taken.add(field);
    return { heading, use, field };
  });
  return { headerAt, emailAt, columns };
}
