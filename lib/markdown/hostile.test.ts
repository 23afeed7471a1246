import fc from "fast-check";
import { parseFragment } from "parse5";
import { expect, test } from "vitest";
import { renderNotes } from "@/lib/markdown";

const render = (markdown, maxBytes = 60_000) =>
  renderNotes(markdown, { projectUrl: "https://github.com/acme/app", tag: "v1", maxBytes });

const HARMLESS_TAG =
  /^(a|b|i|s|em|strong|code|pre|p|div|br|hr|h[3-6]|[uo]l|li|blockquote|details|summary|table|t(head|body|r|h|d))$/;
const HARMLESS_ATTRIBUTE = /^(href=(https?|mailto):|(rel|align|start|data-alert|data-task)=)/;

/** What a browser would find in `html` that could run, load, restyle or submit anything. */
function dangers(html) {
  const inspect = (node) => [
    ...(node.nodeName === "#text" || HARMLESS_TAG.test(node.nodeName) ? [] : [node.nodeName]),
    ...(node.attrs ?? [])
      .map(({ name, value }) => `${name}=${value}`)
      .filter((a) => !HARMLESS_ATTRIBUTE.test(a)),
    ...(node.childNodes ?? []).flatMap(inspect),
  ];
  return parseFragment(html).childNodes.flatMap(inspect);
}

function isBalanced(html) {
  const open = [];
  for (const [, closing, name] of html.matchAll(/<(\/?)(?!br|hr)(\w+)/g)) {
    if (!closing) open.push(name);
    else if (open.pop() !== name) return false;
  }
  return open.length === 0;
}

function expectSound({ html, text }, maxBytes = 60_000) {
  expect(dangers(html)).toEqual([]);
  expect(isBalanced(html)).toBe(true);
  expect((html + text).isWellFormed()).toBe(true);
  expect(Buffer.byteLength(html)).toBeLessThanOrEqual(maxBytes);
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(maxBytes);
}

const ATTACKS = [
  "<script>alert(1)</script>",
  "<scr<script></script>ipt>alert(1)</script>",
  "<style>*{display:none}</style>",
  '<iframe src="https://example.com"></iframe>',
  '<form action="https://example.com"><input name="password"><button>Go</button></form>',
  '<img src="x" onerror="alert(1)" srcset="https://example.com/a.png">',
  '<picture><source srcset="https://example.com/a.png"></picture><video src="https://example.com/v"></video>',
  '<div id="root" class="fixed" style="position:fixed" onclick="alert(1)" data-alert="x">a</div>',
  '<table background="https://example.com/a.png"><td style="color:red">a</table>',
  "[a](javascript:alert(1)) <vbscript:x> ![b](data:image/svg+xml,x) [c](file:///notes.txt)",
  '<a href=" jAva&#9;script&colon;alert(1)" target="_top" name="x">a</a>',
  "[a](https://example.com/\"onmouseover=\"alert(1) 'title')",
  '<svg><a xlink:href="javascript:alert(1)">a</a></svg>',
  "<math><mtext><table><mglyph><style><img src=x onerror=alert(1)>",
  '<noscript><p title="</noscript><img src=x onerror=alert(1)>">',
  '<base href="https://example.com"><meta http-equiv="refresh" content="0"><link rel="stylesheet" href="x">',
  "<!--[if mso]><img src=x><![endif]-->",
  "</div></td></table></body></html>",
  '<div constructor="a" __proto__="b">a</div>',
];

test.each(ATTACKS)("%s is made harmless", (attack) => {
  const notes = render(`before\n\n${attack}\n\nafter`);
  expectSound(notes);
  expect(notes.text).toMatch(/^before.*after$/s);
});

const fill = (piece, length = 125_000) => piece.repeat(length / piece.length);
const distinctBold = Array.from({ length: 30 }, (_, index) => `<b title=${index}>`).join("");

test.each(
  Object.entries({
    "opening brackets": fill("["),
    "closing brackets": fill("a]"),
    "unclosed links": fill("[a]("),
    "nested emphasis": `${fill("*", 30_000)}a${fill("*", 30_000)}`,
    "mismatched emphasis": fill("*a_ "),
    "nested quotes": `${fill(">")} a`,
    "nested lists": `${fill("- ", 60_000)}a`,
    "nested elements": fill("<div>"),
    "tags reopened in every block": `<p>${distinctBold}${fill("<p>a")}`,
    "a long table": `a|b\n-|-\n${fill("1|2\n")}`,
    "a wide table of empty rows": `${fill("|a", 2_000)}\n${fill("|-", 2_000)}\n${fill("a\n")}`,
    "a long definition used often": `[a]: https://example.com/${fill("x", 30_000)}\n\n${fill("[a] ")}`,
    mentions: fill("@a "),
    "one line of emoji": `a${fill("😀", 1_000_000)}`,
  }),
)("notes made of %s are cut, and what comes before them is shown", (_, markdown) => {
  const notes = render(`before\n\n${markdown}`);
  expectSound(notes);
  expect(notes.text).toMatch(/^before/);
  expect(notes.truncated).toBe(true);
});

test("any mix of syntax at any size gives sound HTML", () => {
  const syntax = [
    "\n",
    "\n\n",
    "- ",
    "1. ",
    "> ",
    "# ",
    "**",
    "`",
    "```",
    "a|b\n-|-\n",
    "[",
    "](x)",
    "@me ",
    "&",
  ];
  const tags = [
    "<b>",
    "</b>",
    "<a href=x>",
    "<table>",
    "<td>",
    "<li>",
    "<details>",
    "<summary>",
    "<",
    "<!--",
  ];
  const piece = fc.constantFrom(...syntax, ...tags, ...ATTACKS, "some words ", "変更😀");
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40, size: "max" }), fc.nat(1_500), (pieces, maxBytes) => {
      const notes = render(`a\n\n${pieces.join("")}`, maxBytes + 20);
      expectSound(notes, maxBytes + 20);
      expect(notes.text).toMatch(/^a/);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a failure to render leaves the reader with the link to the full notes", () => {
  expect(renderNotes("a", { projectUrl: "not a URL", tag: "v1", maxBytes: 100 })).toEqual({
    html: "",
    text: "",
    truncated: true,
  });
});
