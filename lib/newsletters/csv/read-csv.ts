import { pipeline, Readable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { CsvError, parse, type Options } from "csv-parse";
import { parse as parseAtOnce } from "csv-parse/sync";
import { invalidField } from "@/lib/errors";
import { addressIn, tidyCell } from "./cells";
import { findHeader, findLayout, type Layout } from "./layout";
import { readRow, type Entry, type Invalid } from "./read-row";

const MAX_ROWS = 2_000_000;
const MAX_COLUMNS = 200;
/** What the layout is told from. */
const SAMPLE = { bytes: 128 * 1024, rows: 200 };
/** What is held in memory, and later stored in one transaction. */
const PART = { rows: 5000, characters: 1_000_000 };

const PARSING = {
  bom: true,
  record_delimiter: ["\r\n", "\n", "\r"],
  ltrim: true,
  relax_quotes: true,
  relax_column_count: true,
  max_record_size: 64 * 1024,
  // That size counts no separators, so those past the last column are read as text.
  ignore_last_delimiters: MAX_COLUMNS + 1,
} satisfies Options;

interface Part {
  entries: Entry[];
  invalid: Invalid[];
}

const refusal = (message: string) => invalidField("file", message);
const SAVE_AS = 'Save it as "CSV UTF-8", and try again.';
const openQuote = (row: number) =>
  refusal(`A quote in row ${row} is not closed, so the rows after it cannot be read.`);

/** Excel reads a first line such as `sep=;` and does not show it, so it is no row. */
const namesSeparator = (cells: string[]) => /^sep=.?$/i.test(cells.join(""));

/** The first rows, under the separator that shows the most addresses. Counting separators would trust a title. */
function readSample(head: Buffer, isWhole: boolean) {
  const trials = [",", ";", "\t", "|"].map((delimiter) => {
    const records = parseAtOnce(head, {
      ...PARSING,
      delimiter,
      to: SAMPLE.rows,
      max_record_size: 0,
      skip_records_with_error: true,
    });
    const whole = isWhole || records.length < 2 ? records : records.slice(0, -1);
    const unshown = whole[0] && namesSeparator(whole[0]) ? 1 : 0;
    const rows = whole.slice(unshown).map((cells) => cells.slice(0, MAX_COLUMNS).map(tidyCell));
    const found = rows.filter((cells) => cells.some(addressIn));
    const width = (rows[findHeader(rows)] ?? found[0])?.length ?? 0;
    return { delimiter, rows, unshown, found: found.length, width };
  });
  return trials.sort((a, b) => b.found - a.found || b.width - a.width)[0]!;
}

function checkText(cells: string[], row: number) {
  if (cells.length > MAX_COLUMNS) throw refusal(`Row ${row} has more than ${MAX_COLUMNS} columns.`);
  for (const cell of cells) {
    if (cell.includes("\ufffd"))
      throw refusal(`The file is not UTF-8 text: row ${row} cannot be read. ${SAVE_AS}`);
    // The parser leaves the quotes on a cell that was closed by another cell's opening quote.
    if (/^"[^"]*[\r\n][^"]*[,;\t|\r\n]"/.test(cell)) throw openQuote(row);
  }
}

function recordsOf(head: Buffer, rest: AsyncIterable<Uint8Array>, delimiter: string) {
  const parser = parse({ ...PARSING, delimiter });
  // For each row of another width than the first, a blank one too, it builds an error and drops it. No option stops that.
  const { state } = parser as unknown as { state: { record: string[] } };
  Object.defineProperty(state, "expectedRecordLength", { get: () => state.record.length, set() {} });

  async function* chunks() {
    yield head;
    for await (const chunk of rest) {
      yield chunk;
      await setImmediate();
    }
  }
  // An error in either stream surfaces where the records are read.
  return pipeline(Readable.from(chunks()), parser, () => {});
}

async function* partsOf(records: AsyncIterable<string[]>, layout: Layout) {
  let part: Part = { entries: [], invalid: [] };
  let [index, characters] = [0, 0];
  for await (const record of records) {
    checkText(record, index + 1);
    if (index === 0 && namesSeparator(record)) continue;
    if (index > MAX_ROWS) throw refusal(`A file may have at most ${MAX_ROWS.toLocaleString("en")} rows.`);
    const read = readRow(layout, record.map(tidyCell), index++);
    if (read && "reason" in read) part.invalid.push(read);
    else if (read) part.entries.push(read);
    for (const cell of record) characters += cell.length;
    if (index % PART.rows && characters < PART.characters) continue;
    yield part;
    [part, characters] = [{ entries: [], invalid: [] }, 0];
    await setImmediate();
  }
  yield part;
}

/** Reads a file of subscribers as it arrives. What is wrong with the file as a whole may be thrown by `parts`. */
export async function readCsv(bytes: AsyncIterableIterator<Uint8Array>, column?: number) {
  let head = Buffer.alloc(0);
  for (let next; head.length < SAMPLE.bytes && !(next = await bytes.next()).done;)
    head = Buffer.concat([head, next.value]);
  if (head.toString("latin1", 0, 4) === "PK\x03\x04")
    throw refusal(`This is a workbook (.xlsx) or a ZIP archive, not a CSV file. ${SAVE_AS}`);

  const { delimiter, rows, unshown } = readSample(head.subarray(0, SAMPLE.bytes), head.length < SAMPLE.bytes);
  if (!rows.some((cells) => cells.some(Boolean))) throw refusal("The file has no rows that can be read.");
  if (head.includes(0) && !rows.some((cells) => cells.some(addressIn)))
    throw refusal(`The file is not UTF-8 text. ${SAVE_AS}`);
  const layout = findLayout(rows, column);

  async function* parts() {
    try {
      yield* partsOf(recordsOf(head, bytes, delimiter), layout);
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      const row = Number(error.records) - unshown + 1;
      if (error.code === "CSV_QUOTE_NOT_CLOSED") throw openQuote(row);
      throw refusal(`Row ${row} is longer than 64 KB, or has a quote that is not closed.`);
    }
  }
  return { layout, parts: parts() };
}
