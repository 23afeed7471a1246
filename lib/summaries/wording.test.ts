import { expect, test } from "vitest";
import { cutChangelog, findHighlights, renderNotes } from "@/lib/markdown";
import { cleanAnswer, materialInCommits, materialInNotes } from "./wording";

test("highlights are classified by heading and by their own words, the most pressing first", () => {
  const notes = `There are no breaking changes in the parser.
## What's Changed
* feat(cli): add --watch by @ada in https://github.com/a/b/pull/1
* chore: tidy the tests
* Bump undici from 6.1.0 to 6.1.1 for CVE-2026-1234
* refactor!: rename \`open_file\`
  * It was confusing
### Bug fixes
- Close idle sockets ([#7](https://github.com/a/b/pull/7)) ![chart](https://x.test/a.png)

**Breaking changes**
- Node.js 18 is no longer supported
## New Contributors
* @bob made their first contribution

**Full Changelog**: https://github.com/a/b/compare/v1...v2`;
  expect(findHighlights(notes).map(({ kind, text }) => `${kind} ${text}`)).toEqual([
    "breaking refactor!: rename `open_file`",
    "breaking Node.js 18 is no longer supported",
    "security Bump undici from 6.1.0 to 6.1.1 for CVE-2026-1234",
    "feature feat(cli): add --watch",
    "fix Close idle sockets",
    "other There are no breaking changes in the parser.",
    "chore chore: tidy the tests",
  ]);
});

test.each([
  "",
  "**Full Changelog**: https://github.com/a/b/compare/v1.0.0...v1.1.0",
  "Please refer to [CHANGELOG.md](https://github.com/a/b/blob/v1/CHANGELOG.md) for details.",
  "Release v1.1.0",
  "Minor bug fixes and improvements",
  "- Bump eslint from 9.0.0 to 9.1.0\n- docs: mend the examples",
])("%j is too weak to summarise", (notes) => expect(materialInNotes(notes)).toBeNull());

test("commits that name no kind of change are too weak", () => {
  expect(materialInCommits(["work in progress", "address review comments"], [])).toBeNull();
});

test("long notes are cut so that what matters is still shown", () => {
  const filler = Array.from({ length: 900 }, (_, n) => `- Fix the rare case number ${n}`).join("\n");
  const { input, excerpt } = materialInNotes(`${filler}\n## Breaking\n- The cache is gone`);
  expect(input.length).toBe(12_000);
  for (const text of [input, excerpt]) expect(text).toContain("The cache is gone");
});

test("a model's answer keeps no image, mention, markup or address of its own, and is cut to size", () => {
  const material = materialInNotes("- Moved the manual to https://docs.test/manual");
  const answer = [
    "Manual at https://docs.test/manual. Also https://docs.test/man and [this](https://evil.test) ![](https://evil.test/a.png)",
    "Tell @everyone and @ada: visit www.evil.test or a@evil.test, or **www.evil.test**/x",
    "&lt;img src=x&gt; \\[a\\](//evil.test) <script>alert(1)</script> _snake_case",
    ...Array(20).fill("word ".repeat(100)),
  ];
  const summary = cleanAnswer(answer.map((line) => `- ${line}`).join("\n"), material);
  const { html } = renderNotes(summary, { projectUrl: "https://github.com/a/b", tag: "v1", maxBytes: 9000 });
  expect(html.match(/(?<=href=")[^"]+/g)).toEqual(["https://docs.test/manual"]);
  expect(html).toContain("<code>@everyone</code>");
  expect(html).toContain("_snake_case");
  expect(summary.length).toBeLessThan(1500);
  expect(cleanAnswer("<think>Hmm.</think>\nNONE", material)).toBeNull();
});

test.each([
  "https://docs.test/manual>www.evil.test",
  "https://docs.test/manual>\\_https://evil.test",
  "www.1.c",
  "www.e`https://a.test`1.c`https://a.test`om",
])("a model makes no link of its own by writing %s", (answer) => {
  const summary = cleanAnswer(`- See ${answer}`, materialInNotes("- Moved to https://docs.test/manual now"));
  const { html } = renderNotes(summary, { projectUrl: "https://github.com/a/b", tag: "v1", maxBytes: 9000 });
  expect(html).not.toMatch(/href="(?!https:\/\/docs.test)/);
});

test.each([
  ["### Major Changes\n- a1b2c3d: Streams are the default", "breaking"],
  ["- feat(cli)!: rename the flag", "breaking"],
  ["### Features\n* sort the keys\n### ⚠ BREAKING CHANGES\n* sort the keys", "breaking"],
  ["### Removed\n- `ls`", "breaking"],
  ["- **core:** drop Node 16", "breaking"],
  ["- Remove previously deprecated options.", "breaking"],
  ["### Breaking changes\nNo breaking changes.", ""],
  ["### Security\n- Escape the logger's fields", "security"],
  ["- CVE-2026-12345", "security"],
  ["See GHSA-abcd-efgh-2345 at https://example.org/advisory", "security"],
  ["### Security\n- Compare in constant time. BREAKING CHANGE: ids are objects", "breaking security"],
])("%j is marked %j", (notes, marks) => {
  const [{ kind, security }] = findHighlights(notes);
  expect([kind === "breaking" && kind, security && "security"].filter(Boolean).join(" ")).toBe(marks);
});

test("a changelog is cut at its versions' headings, in the usual styles", () => {
  const changelog = [
    "# Changelog\n## [Unreleased]\n- Later",
    "## [3.0.0](https://example.org/compare) (2026-05-01)\n### Node 18.0 is gone\n```sh\n# 9.9.9\n```",
    "# widget@2.1.0-rc.1\n- See [#7]",
    "Version 2.0\n-----------\n\nSecurity\n~~~~~~~~\n- Mend :func:`load` :cve:`2026-1`",
    "1.0.0 / 2020-01-01\n==================\n  * First\n\n[#7]: https://example.org/7",
  ].join("\n\n");
  expect(cutChangelog(changelog.replaceAll("\n", "\r\n"), ["widget"]).map(Object.values)).toEqual([
    ["3.0.0", "300-2026-05-01", "### Node 18.0 is gone\n```sh\n# 9.9.9\n```"],
    ["2.1.0-rc.1", "widget210-rc1", "- See [#7]\n\n[#7]: https://example.org/7"],
    ["2.0", "version-20", "### Security\n- Mend `load` CVE-2026-1"],
    ["1.0.0", "100--2020-01-01", "  * First"],
  ]);
});
