import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { isStorable, mixOf, SEEDED, unlessRefused } from "@/e2e/support/fuzz";
import { inChunks } from "@/e2e/support/readers";
import { readCsv } from "./read-csv";

const [A, B, C] = ["a@example.com", "b@example.com", "c@example.com"];

async function read(file, column?) {
  const all = { entries: [], invalid: [] };
  for await (const { entries, invalid } of (await readCsv(inChunks(file, 7), column)).parts) {
    all.entries.push(...entries);
    all.invalid.push(...invalid);
  }
  return all;
}
const CLEAN = `email,name\n${A},Zoë One\n${B},Élan Two\n`;

test.each(
  Object.entries({
    "a clean file": CLEAN,
    "a byte-order mark": `\ufeff${CLEAN}`,
    "UTF-16 with tabs": Buffer.from(
      `\ufeff${CLEAN.replaceAll(",", "\t").replaceAll("\n", "\r\n")}`,
      "utf16le",
    ),
    semicolons: CLEAN.replaceAll(",", ";"),
    "Excel's sep= line": `sep=;\r\n${CLEAN.replaceAll(",", ";")}`,
    "CR alone": CLEAN.replaceAll("\n", "\r"),
    "mixed line ends": CLEAN.replace("\n", "\r\n"),
    "a title that has commas and speaks of mail": `Email list, May, 2026\n\n${CLEAN.replaceAll(",", ";")}`,
    "a title that could be a heading": `Email addresses,\n${CLEAN}`,
    "accents apart, and unseen characters": CLEAN.normalize("NFD").replace("One", "\u202eOne\0"),
    "another heading": CLEAN.replace("email,name", " E-mail Address ,Full Name"),
    "a heading that only mentions mail": CLEAN.replace("email", "Work mail"),
    "no header": CLEAN.replace("email,name\n", ""),
    "no header, and the address last": `1,Zoë One,${A}\n2,Élan Two,${B}`,
    "blank rows": `\n${CLEAN.replaceAll("\n", "\n,\n \n")}`,
    "names beside the addresses": `Zoë One <${A}>\n"Élan Two" <${B}>`,
    "padding, capitals and mailto:": `email,name\n\u00a0A@Example.com , Zoë\u00a0One\nmailto:${B}, "Élan Two"`,
    "a column that repeats the address": `name,email,mail\nZoë One,${A},${A}\nÉlan Two,${B},${B}`,
    "listmonk's export": `uuid,email,name,attributes,status,created_at,updated_at\nu1,${A},Zoë One,"{""a"": 1}",enabled,x,x\nu2,${B},Élan Two,{},enabled,x,x`,
  }),
)("%s", async (_, file) => {
  const { entries, invalid } = await read(file);
  expect(invalid).toEqual([]);
  expect(entries.map(({ email, fields, left }) => [email, fields, left])).toEqual([
    [A, { name: "Zoë One" }, false],
    [B, { name: "Élan Two" }, false],
  ]);
});

test("rows are numbered as a spreadsheet shows them", async () => {
  const file = `sep=,\nMembers\n\nemail,Note\n${A},"two\r\nlines"\n\nnope,x\n,x\n${B},a,b\n${C},${"x".repeat(501)}`;
  const { entries, invalid } = await read(file);
  expect(entries).toEqual([{ row: 4, email: A, fields: { note: "two lines" }, left: false }]);
  expect(invalid.map(({ row, reason }) => `${row} ${reason}`)).toEqual([
    '6 "nope" is not an email address.',
    "7 It has no address.",
    expect.stringMatching(/^8 It has more cells/),
    "9 Its note has more than 500 characters.",
  ]);
});

test("a first row that is neither a header nor an address is reported", async () => {
  expect((await read(`nope\n${A}`)).invalid).toMatchObject([{ row: 1 }]);
});

test("Mailchimp's export gives names and fields, and marks who left", async () => {
  const file = `Email Address,First Name,Last Name,Société,OPTIN_IP,UNSUB_TIME\n${A},Zoë,One,Acme,192.0.2.1,\n${B},,,,,2026-01-01`;
  expect((await read(file)).entries).toEqual([
    {
      row: 2,
      email: A,
      left: false,
      fields: { name: "Zoë One", first_name: "Zoë", last_name: "One", societe: "Acme" },
    },
    { row: 3, email: B, left: true, fields: {} },
  ]);
});

test.each([
  ["email,status", "Blocklisted"],
  ["email,status", "cleaned"],
  ["email,list", "unsubscribed"],
  ["email,unsubscribed", "TRUE"],
  ["email,subscribed", "no"],
])("under %s, %s means that they left", async (header, value) => {
  expect((await read(`${header}\n${A},${value}`)).entries).toMatchObject([{ left: true }]);
});

test("an unsubscribe far down a column of another name is seen", async () => {
  const { entries } = await read(`email,list\n${`${A},news\n`.repeat(200)}${B},unsubscribed`);
  expect(entries.at(-1)).toMatchObject({ email: B, left: true });
});

test.each(["pending", "inactive"])("someone who is %s is neither taken nor unsubscribed", async (status) => {
  expect(await read(`email,status\n${A},${status}`)).toMatchObject({ entries: [], invalid: [{ row: 2 }] });
});

test("two columns of addresses are ambiguous until one is named", async () => {
  const file = `Email,Backup email\n${A},${B}`;
  await expect(read(file)).rejects.toMatchObject({
    extra: {
      details: [{ field: "column", message: expect.stringContaining('1 ("Email") and 2 ("Backup email")') }],
    },
  });
  expect((await read(file, 2)).entries).toMatchObject([{ email: B }]);
});

test.each([
  ["nothing", "", /no rows/],
  ["no addresses", "name,city\nZoë,Nice", /No column of email addresses/],
  ["201 columns", `${CLEAN}${C}${",".repeat(200)}`, /Row 4 has more than 200 columns/],
  ["a workbook", "PK\x03\x04\x14\0", /\.xlsx/],
  ["Windows-1252", Buffer.from(CLEAN, "latin1"), /not UTF-8 text: row 2/],
  ["UTF-16 without a mark", Buffer.from(CLEAN, "utf16le"), /not UTF-8/],
  ["big-endian UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le").swap16(), /not UTF-8/],
  ["an open quote", `${CLEAN}${C},"Three\nd@example.com,Four`, /quote in row 4/],
  ["an open quote below a title", `sep=,\r\nTitle\r\n\r\n${CLEAN}${C},"Three`, /quote in row 6/],
  ["a quote that a later one closes", `${CLEAN}${C},"Three\nd@example.com,"Four"\n`, /quote in row 4/],
])("%s is refused with its cause", async (_, file, cause) => {
  await expect(read(file)).rejects.toMatchObject({
    extra: { details: [{ message: expect.stringMatching(cause) }] },
  });
});

test("any file is refused with a message, or gives what can be stored", async () => {
  const rows = mixOf([`${A},`, `\n${B},`, ",", ";", "\r", '"', "<", ">", "email", "x"]);
  await fc.assert(
    fc.asyncProperty(rows, fc.constantFrom("utf8", "utf16le"), async (text, encoding) =>
      isStorable(await unlessRefused(() => read(Buffer.from(`\ufeffemail,name\n${text}`, encoding)))),
    ),
    { ...SEEDED, numRuns: 100 },
  );
});

test("a cell keeps at most thirty accents in a row", async () => {
  const { entries } = await read(`email,name\n${A},x${"\u0301".repeat(1000)}`);
  expect(entries[0].fields.name).toHaveLength(31);
});

test("blank and uneven rows cost no error each", async () => {
  const traced = vi.spyOn(Error, "captureStackTrace");
  const { entries } = await read(`${CLEAN}${"\n,,\n".repeat(2000)}${C}`);
  const errors = traced.mock.calls.length;
  traced.mockRestore();
  expect(entries.at(-1)).toMatchObject({ row: 4004, email: C });
  expect(errors).toBeLessThan(1000);
});

test("a row of separators is refused long before its end", async () => {
  let sent = 0;
  async function* file() {
    yield Buffer.from(CLEAN);
    for (; sent < 100; sent++) yield Buffer.alloc(64 * 1024, ",");
  }
  await expect((await readCsv(file())).parts.next()).rejects.toMatchObject({
    extra: { details: [{ message: expect.stringContaining("Row 4 is longer than 64 KB") }] },
  });
  expect(sent).toBeLessThan(10);
});
