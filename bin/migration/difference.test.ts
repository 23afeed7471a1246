import { readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { createDatabase } from "@/e2e/support/database";
import { difference } from "./difference";

const schema = readFileSync("prisma/schema.prisma", "utf8");
const database = await createDatabase();
afterAll(database.drop);

test("the migrations and the schema agree; if not, run `npm run migration -- NAME`", async () => {
  expect(await difference(database.url, schema)).toBeUndefined();
});

test("a changed schema gives only what changed", async () => {
  const changed = schema.replace("model Installation {", "model Installation {\n  note String?");
  const sql = await difference(database.url, changed);
  expect(sql.match(/^[A-Z].*/gm)).toEqual(['ALTER TABLE "Installation" ADD COLUMN     "note" TEXT;']);
});
