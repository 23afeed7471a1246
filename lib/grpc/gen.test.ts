import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder } from "@/e2e/support/product";

function generatedIn(root) {
  const folder = path.join(root, "lib/grpc/gen");
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".ts"));
  return Object.fromEntries(names.map((name) => [name, readFileSync(path.join(folder, name), "utf8")]));
}

test("lib/grpc/gen is what `npm run proto` makes", () => {
  const output = temporaryFolder();
  execFileSync("npm", ["run", "-s", "proto", "--", "--output", output]);
  expect(generatedIn(".")).toEqual(generatedIn(output));
});
