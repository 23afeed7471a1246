import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { temporaryFolder } from "@/e2e/support/product";

/** A checkout with the bootstrap and no node_modules, whose one step is a slow program. */
function checkout(program) {
  const root = temporaryFolder();
  fs.cpSync("bin", path.join(root, "bin"), { recursive: true });
  const write = (name, text) => {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), text);
  };
  write("lib/code.ts", "one");
  write(
    "make.mjs",
    `import "./bin/bootstrap/scripts.mjs";
     import { stamp } from "./bin/bootstrap/sources.mjs";
     import { run, step } from "./bin/bootstrap/step.mjs";
     const made = stamp("dist", ["lib"]);
     const command = [process.execPath, "-e", ${JSON.stringify(program)}];
     await step("Making", made.isCurrent, () => made.remake(() => run(command, { quiet: true })));`,
  );
  const make = async () =>
    (await promisify(execFile)(process.execPath, [path.join(root, "make.mjs")])).stdout;
  return { write, make };
}

test("of four processes at once, one does the step, quietly", async () => {
  const { make } = checkout("setTimeout(() => console.log('chatter'), 500)");
  const output = (await Promise.all([make(), make(), make(), make()])).join("");
  expect(output.match(/Making…/g)).toHaveLength(1);
  expect(output).not.toContain("chatter");
});

test("a step is done again when sources change, but not for tests or docs", async () => {
  const { make, write } = checkout("0");
  await make();
  write("lib/code.test.ts", "test");
  write("lib/README.md", "notes");
  expect(await make()).toBe("");
  write("lib/code.ts", "two");
  expect(await make()).toBe("Making…\n");
});

test("a step that fails shows its output, and is tried again", async () => {
  const { make } = checkout("console.log('the reason'); process.exit(3)");
  const failure = { code: 1, stdout: "Making…\n", stderr: "the reason\n" };
  await expect(make()).rejects.toMatchObject(failure);
  await expect(make()).rejects.toMatchObject(failure);
});
