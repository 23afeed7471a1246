import { describe, expect, test } from "vitest";
import { renderNotes } from "@/lib/markdown";

const REPO = "https://github.com/acme/app";
const SHA = "0123456789abcdef0123456789abcdef01234567";

const render = (markdown, options = {}) =>
  renderNotes(markdown, { projectUrl: REPO, tag: "v1.0.0", maxBytes: 50_000, ...options });
const html = (markdown, options) => render(markdown, options).html.replaceAll("\n", "");
const links = (markdown, options) =>
  [...html(markdown, options).matchAll(/<a href="([^"]*)"[^>]*>(.*?)<\/a>/g)].map(([, url, label]) => [
    label,
    url,
  ]);

describe("links", () => {
  test.each([
    ["[a](docs/up.md)", "a", `${REPO}/blob/v1.0.0/docs/up.md`],
    ["[a](/docs/up.md)", "a", `${REPO}/blob/v1.0.0/docs/up.md`],
    ["[a](../../issues/3)", "a", `${REPO}/issues/3`],
    ["[a](/acme/app/wiki)", "a", `${REPO}/wiki`],
    ["[a](#fixes)", "a", `${REPO}/releases/tag/v1.0.0#fixes`],
    ["[a](//example.com/x)", "a", "https://example.com/x"],
    ["[a][1]\n\n[1]: https://example.com/x", "a", "https://example.com/x"],
    ["ask me@example.com", "me@example.com", "mailto:me@example.com"],
    ["see www.example.com/x.", "www.example.com/x", "http://www.example.com/x"],
    ["fixed (#123)", "#123", `${REPO}/issues/123`],
    ["GH-7", "GH-7", `${REPO}/issues/7`],
    ["other/lib#9", "other/lib#9", "https://github.com/other/lib/issues/9"],
    ["by @octo-cat.", "@octo-cat", "https://github.com/octo-cat"],
    ["by @renovate[bot]", "@renovate[bot]", "https://github.com/apps/renovate"],
    [SHA, "0123456", `${REPO}/commit/${SHA}`],
    [`${REPO}/pull/45`, "#45", `${REPO}/pull/45`],
    [`${REPO}/issues/4#issuecomment-1`, "#4 (comment)", `${REPO}/issues/4#issuecomment-1`],
    [`${REPO}2/commit/${SHA}`, "acme/app2@0123456", `${REPO}2/commit/${SHA}`],
    [`${REPO}/compare/ui%401.0...ui%401.1`, "ui@1.0...ui@1.1", `${REPO}/compare/ui%401.0...ui%401.1`],
    [`[the fix, #1](${REPO}/pull/45)`, "the fix, #1", `${REPO}/pull/45`],
    ["![A chart](https://example.com/c.png)", "A chart", "https://example.com/c.png"],
    ['<img src="c.png" width="9">', "Image", `${REPO}/blob/v1.0.0/c.png`],
    ["[![build](https://example.com/b.svg)](https://example.com/ci)", "build", "https://example.com/ci"],
  ])("%s", (markdown, label, url) => {
    expect(links(markdown)).toEqual([[label, url]]);
  });

  test.each(["`#1 @me`", "```\n#1 @me\n```", "@types/node", "react@19.0.0", "README.md", "#12ab", SHA + SHA])(
    "%j is not a link",
    (markdown) => expect(links(markdown)).toEqual([]),
  );

  test("a host that only starts like the project's is not shortened", () => {
    const url = "https://github.com.example.org/acme/app/pull/1";
    expect(links(url)).toEqual([[url, url]]);
  });

  test("a tag is escaped in the paths it is part of", () => {
    expect(links("[a](b)", { tag: "ui/v1#2" })).toEqual([["a", `${REPO}/blob/ui/v1%232/b`]]);
  });

  test("on a page they pass on no referrer, which could hold a token", () => {
    expect(html("#1")).toContain('rel="nofollow noreferrer"');
  });
});

describe("blocks", () => {
  test.each([
    ["one\r\ntwo", "<p>one<br>two</p>"],
    ["## A\n#### B\n## C", "<h3>A</h3><h4>B</h4><h3>C</h3>"],
    ["- [x] a\n- [ ] b", '<ul><li data-task="">☑ a</li><li data-task="">☐ b</li></ul>'],
    ["> [!TIP]\n> Try it", '<blockquote data-alert="tip"><p><strong>Tip</strong><br>Try it</p></blockquote>'],
    ["```js\n<b> :tada:\n```", "<pre>&#x3C;b> :tada:</pre>"],
    ["<!-- hidden -->\n\n:tada: :constructor: <!-- too -->", "<p>🎉 :constructor: </p>"],
    [
      "<details><summary>S</summary>\n\n*a*\n</details>",
      "<details><summary>S</summary><p><em>a</em></p></details>",
    ],
    ["a|b\n-|-:", '<table><thead><tr><th>a</th><th align="right">b</th></tr></thead></table>'],
    [
      "- fix <title>\n- fix <template>\n- last",
      "<ul><li>fix &#x3C;title></li><li>fix </li><li>last</li></ul>",
    ],
    [" \n", ""],
  ])("%j", (markdown, expected) => {
    expect(html(markdown)).toBe(expected);
    expect(render(markdown).truncated).toBe(false);
  });

  test("mail gets inline styles, and details laid open", () => {
    const styles = { p: "margin:0", summary: "font-weight:600" };
    expect(html("<details><summary>S</summary>\n\na\n</details>", { styles })).toBe(
      '<div><div style="font-weight:600">S</div><p style="margin:0">a</p></div>',
    );
  });
});

test("the text form keeps structure and addresses", () => {
  const markdown = "# New\n3. **a** by @me in #1\n   - `b`\n\n> c\n> d\n\n```\ne\n f\n```\nx|y\n-|-\n1|2";
  expect(render(markdown).text.split("\n\n")).toEqual([
    "## New",
    `3. a by @me in #1 (${REPO}/issues/1)\n  - \`b\``,
    "> c\n> d",
    "    e\n     f",
    "x | y\n1 | 2",
  ]);
});

describe("cutting", () => {
  test("notes that fit exactly are whole", () => {
    expect(render("é", { maxBytes: 10 })).toEqual({ html: "<p>é</p>", text: "é", truncated: false });
  });

  test("a list ends with a whole item, in the text too", () => {
    const notes = render("- an **item** here\n".repeat(100), { maxBytes: 500 });
    expect(notes.html).toMatch(/^<ul>(\n<li>an <strong>item<\/strong> here<\/li>){12}<\/ul>$/);
    expect(notes.text.split("\n")).toEqual(Array(12).fill("- an item here"));
    expect(notes.truncated).toBe(true);
  });

  test("a table ends with a whole row", () => {
    expect(html(`a|b\n-|-\n${"1|2\n".repeat(100)}`, { maxBytes: 500 })).toMatch(
      /<tbody>(<tr><td>1<\/td><td>2<\/td><\/tr>)+<\/tbody><\/table>$/,
    );
  });

  test("a heading goes with the block that did not fit", () => {
    const first = "a".repeat(70);
    expect(html(`${first}\n# Next\n${"b".repeat(70)}`, { maxBytes: 120 })).toBe(`<p>${first}</p>`);
  });

  test("a block too large to fit is shown in part", () => {
    expect(html(`# Log\n\`\`\`\n${"😀&".repeat(5_000)}\n\`\`\``, { maxBytes: 1_000 })).toMatch(
      /^<h3>Log<\/h3><pre>(😀|&#x26;){100,}…<\/pre>$/u,
    );
  });

  test("a table whose head is too large shows its first cells", () => {
    const table = `${"|a".repeat(500)}\n${"|-".repeat(500)}`;
    expect(render(table, { maxBytes: 500 }).text).toMatch(/^a \| a \| a/);
  });

  test("input too long to read counts as cut, though the output is short", () => {
    expect(render(`a\n\n${"<!-- c -->\n".repeat(12_000)}\nb`)).toMatchObject({ text: "a", truncated: true });
  });
});
