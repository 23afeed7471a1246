import { stringify } from "csv-stringify/sync";

/** The pieces of a CSV file that a spreadsheet opens with its accents right, and in which it finds no formula. */
export async function* writeCsv(header: string[], chunks: AsyncIterable<(string | number | undefined)[][]>) {
  // Where the list separator is a semicolon, one in a bare cell would start another cell.
  const options = { escape_formulas: true, quoted_match: /;/, record_delimiter: "windows" } as const;
  yield stringify([header], { ...options, bom: true });
  for await (const rows of chunks) yield stringify(rows, options);
}
