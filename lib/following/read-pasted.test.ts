import fc from "fast-check";
import { expect, test } from "vitest";
import { isStorable, mixOf, SEEDED } from "@/e2e/support/fuzz";
import { configure } from "@/lib/platform/config";
import { ownerName } from "./imports/start-import";
import { readPasted } from "./read-pasted";

configure({ BASE_URL: undefined });

test.each([
  ["a/b\r\nc/d\r\n\r\n", ["a/b", "c/d"], []],
  ["a/b, c/d;e/f\tg/h A/B", ["A/B", "c/d", "e/f", "g/h"], []],
  ["- a/b\n* [x] c/d\n12. `e/f`\n• (g/h)", ["a/b", "c/d", "e/f", "g/h"], []],
  ['- [B](https://github.com/a/b "title") - A fast thing, really', ["a/b"], []],
  ["https://github.com/a/b/releases https://github.com/c/d.git", ["a/b", "c/d"], []],
  ["git clone git@github.com:a/b.git\nc / d", ["a/b", "c/d"], []],
  ['["a/b", "c/d"]', ["a/b", "c/d"], []],
  ["a/b react react x\0y", ["a/b"], ["react", "x", "y"]],
  ["https://ada:secret@example.com/a/b", [], ["https://example.com/a/b"]],
  ["https://example.com/news?key=secret", [], ["https://example.com/news?…"]],
])("reads %j", (text, names, unread) => {
  const read = readPasted(text);
  expect([read.names.map(({ name }) => name), read.unread]).toEqual([names, unread]);
});

test.each([
  ["ada", "ada"],
  ["@ada", "ada"],
  ["https://github.com/ada?tab=stars", "ada"],
  ["github.com/ada/", "ada"],
  ["https://github.com/orgs/acme/repositories?type=all", "acme"],
  ["https://github.com/acme/tool", undefined],
  ["https://github.com/ada?tab=stars\na/b", undefined],
  ["acme/tool", undefined],
  ["https://example.com/ada", undefined],
])("the owner in %j is %s", (text, name) => expect(ownerName.safeParse(text).data?.name).toBe(name));

test("whatever is pasted can be stored", () => {
  const text = mixOf([
    "a/b",
    "npm:",
    "feed:",
    "https://h.io/",
    " ",
    "\n",
    "- ",
    "[",
    "](",
    ")",
    "a".repeat(99),
  ]);
  fc.assert(
    fc.property(text, (pasted) => isStorable(readPasted(pasted))),
    SEEDED,
  );
});
