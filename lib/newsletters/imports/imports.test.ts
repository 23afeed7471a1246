import { expect, test } from "vitest";
import { GET as exportRoute } from "@/app/api/v1/topics/[topicId]/subscribers/export/route";
import { addReaders, addTopic, inChunks } from "@/e2e/support/readers";
import {
  A,
  B,
  C,
  NONE,
  codeOf,
  importFile,
  leave,
  listed,
  suppress,
  textOf,
} from "@/e2e/support/topic-lists";
import { advance, API_KEY, operator, resend, useWorld } from "@/e2e/support/world";
import { runJobs } from "@/lib/jobs/run-jobs";
import { fromNow, MINUTE } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { importNextPart } from "./import-step";
import { previewImport } from "./preview-import";
import { importReaders } from "./start-import";
import { exportImportReport, listReaderImports } from "./view-imports";
import { countReaders } from "../readers/list-readers";
import { requireTopic } from "../topics/access";
import { removeFields } from "../topics/remove-fields";

useWorld();

const upload = (file) => ({ query: {}, size: 0, bytes: inChunks(file) });

test("a long list's suppressed addresses are counted as a short one's", async () => {
  await importFile(`${A}\n${B}`);
  await addReaders(7, 2000);
  await suppress(B);
  expect(await countReaders(7)).toEqual({ subscribed: 2001, unsubscribed: 0, suppressed: 1 });
});

test("an import counts its rows apart, and lifts no unsubscribe or bounce", async () => {
  expect((await importFile(`${A}\n${B}\n${C}`)).body).toEqual({ ...NONE, added: 3 });
  await leave(A);
  await suppress(B);
  expect((await importFile(`email\n${A}\n${B}\n${C}\nnope\nd@example.com\nD@example.com`)).body).toEqual({
    added: 1,
    duplicate: 2,
    suppressed: 2,
    invalid: [{ row: 5, reason: '"nope" is not an email address.' }],
  });
  expect(await countReaders(7)).toEqual({ subscribed: 2, unsubscribed: 1, suppressed: 1 });
  for (const [status, emails] of [
    ["unsubscribed", [A]],
    ["suppressed", [B]],
    ["subscribed", [C, "d@example.com"]],
  ])
    expect((await listed(7, { status })).map(({ email }) => email)).toEqual(emails);
  const [{ id, firstRows }] = (await listReaderImports(operator, 7)).items;
  expect(firstRows).toMatchObject({ duplicate: [4, 7], suppressed: [2, 3] });
  expect(await textOf(exportImportReport(operator, 7, id))).toMatch(
    /2,suppressed,\r\n3,suppressed,\r\n4,duplicate,\r\n5,invalid,"/,
  );
  expect(resend.mails).toEqual([]);
});

test("an import changes nothing that another topic knows", async () => {
  await importFile(`${A},One`);
  const before = [await listed(), await db().address.findMany()];
  await importFile(`email,name,status\n${A},Other,unsubscribed`, 8);
  expect([await listed(), await db().address.findMany()]).toEqual(before);
});

test("an export holds no formula, and imports back to the same", async () => {
  await importFile(`email,name,Team\n${A},"=SUM(1,2)",@ops\n+b@example.com,"Zoë ""Z""; x",\n${C},,-`);
  await leave(C);
  const request = new Request("http://localhost/", { headers: { "x-api-key": API_KEY } });
  const file = await (await exportRoute(request, { params: Promise.resolve({ topicId: "7" }) })).text();
  expect(file).toContain("'=SUM");
  expect(file).not.toMatch(/(^|[,\n])"?[=+\-@]/);
  expect((await importFile(file, 8)).body).toEqual({ ...NONE, added: 2, suppressed: 1 });
  expect(await listed(8)).toEqual(await listed(7));
  expect(await listed(8, { q: "ZOË" })).toMatchObject([{ email: "+b@example.com" }]);
});

// Wide rows, so that few of them fill several parts.
const WIDE = `email,id\n${Array.from({ length: 60 }, (_, n) => `r${n % 50}@example.com,${"x".repeat(50_000)}\n`).join("")}`;

test("a preview, or a file that is refused at its last row, stores nothing", async () => {
  expect(await codeOf(importReaders(operator, 7, upload(`${WIDE}${A},\ufffd`)))).toBe("invalid_input");
  expect(await db().topic.count()).toBe(0);
  await addTopic({ id: 7 });
  expect(await previewImport(operator, 7, upload(`email,team\n${A},x\nnope`))).toMatchObject({
    valid: 1,
    invalid: 1,
  });
  expect(
    await Promise.all([db().address.count(), db().readerImport.count(), db().readerImportPart.count()]),
  ).toEqual([0, 0, 0]);
  expect((await requireTopic(operator, 7)).fields).toEqual([]);
});

test("an import that dies halfway goes on from its cursor, with a right report", async () => {
  await db().$executeRaw`ALTER TABLE "Reader" ADD CONSTRAINT crash CHECK (email <> 'r30@example.com')`;
  const died = await importFile(WIDE).finally(
    () => db().$executeRaw`ALTER TABLE "Reader" DROP CONSTRAINT crash`,
  );
  expect(died.status).toBe(500);
  const { id, added } = await db().readerImport.findFirstOrThrow();
  expect([added, await db().reader.count()]).toEqual([20, 20]);
  advance(MINUTE);
  await Promise.all([runJobs(fromNow(MINUTE), "readerImport"), importNextPart(id)]);
  expect((await listReaderImports(operator, 7)).items).toMatchObject([
    { added: 50, duplicate: 10, finishedAt: expect.any(String) },
  ]);
  expect(await db().reader.count()).toBe(50);
});

test("too many fields, or on Vercel a file over 4 MB, is refused with the limit named", async () => {
  const headings = Array.from({ length: 31 }, (_, n) => `f${n}`);
  expect((await importFile(`email,${headings}\n${A}`)).body.details[0].message).toContain(
    "30 personal fields",
  );
  configure({ VERCEL: "1" });
  const { status, body } = await importFile(WIDE.repeat(2));
  expect([status, body.details[0].message]).toEqual([413, expect.stringContaining("4 MB")]);
  expect(await db().reader.count()).toBe(0);
});

test("an import stops short of a topic's limit, with the rows that are still to be added", async () => {
  await importFile(A);
  await db().readerImport.create({ data: { topicId: 7, total: 9_999_998, createdAt: new Date() } });
  const { status, body } = await importFile(`${B}\n${C}`);
  expect([status, body.error]).toEqual([413, expect.stringContaining("10,000,000 subscribers")]);
  expect((await importFile(B)).body).toEqual({ ...NONE, added: 1 });
});

test("a field is removed with its values, unless a post still needs it", async () => {
  await importFile(`email,name,team,city\n${A},One,Ops,Oslo`);
  await importFile(`email,city\n${A},Nice`, 8);
  await db().post.create({
    data: { topicId: 7, status: "draft", title: "Hi", content: "{{team}}", createdAt: new Date() },
  });
  for (const name of ["team", "name"])
    expect(await codeOf(removeFields(operator, 7, { fields: [name] }))).toBe("invalid_input");
  expect((await removeFields(operator, 7, { fields: ["city"] })).fields).toEqual(["name", "email", "team"]);
  expect([...(await listed(7)), ...(await listed(8))].map(({ fields }) => fields)).toEqual([
    { name: "One", team: "Ops" },
    { city: "Nice" },
  ]);
});
