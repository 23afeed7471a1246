import type { ElementContent } from "hast";
import { parseHtml } from "./html";
import { markdownToHtml, MAX_CHARACTERS } from "./markdown";
import { withEmoji } from "./references";
import { HEADING, isBlank, tagOf, textOf } from "./tree";

/** A list item or a paragraph, as one line. Code is between backticks, and links are their labels. */
export interface Passage {
  text: string;
  /** The headings that it stands under, outermost first. */
  under: string[];
  /** Nested in another passage, of which it tells more. */
  isDetail: boolean;
}

const LIST = /^(ul|ol)$/;
const CONTAINER = /^(ul|ol|dl|div|details|blockquote)$/;
const SKIPPED = /^(img|pre|table|del|s|strike)$/;
/** Below every real heading. */
const LABEL_LEVEL = 7;
const LONGEST_LABEL = 60;

function inline(node: ElementContent): string {
  if (node.type !== "element") return withEmoji(node.value).replaceAll("`", "'");
  if (SKIPPED.test(node.tagName)) return "";
  if (node.tagName === "code") return `\`${textOf(node).replaceAll("`", "'")}\``;
  const text = node.children.map(inline).join("");
  return /^(br|p|li)$/.test(node.tagName) ? ` ${text} ` : text;
}

const lineOf = (nodes: ElementContent[]) =>
  nodes
    .map(inline)
    .join("")
    .replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, " ")
    .trim();

const isBold = (nodes: ElementContent[]) =>
  nodes.every((node) => isBlank(node) || /^(b|strong|ul|ol)$/.test(tagOf(node)));

/** Many notes head a list with a bold line or one that ends in a colon. */
function isLabel(text: string, children: ElementContent[]) {
  return text.length <= LONGEST_LABEL && (isBold(children) || text.endsWith(":"));
}

/** The prose of untrusted Markdown, in order, without its images, tables and blocks of code. */
export function readPassages(markdown: string): Passage[] {
  const passages: Passage[] = [];
  let headings: { level: number; text: string }[] = [];
  const open = (level: number, text: string) =>
    (headings = [...headings.filter((heading) => heading.level < level), { level, text }]);

  function read(node: ElementContent, labels: string[], isDetail: boolean) {
    if (node.type !== "element" || SKIPPED.test(node.tagName)) return;
    const { tagName, children } = node;
    if (CONTAINER.test(tagName)) return children.forEach((child) => read(child, labels, isDetail));

    const nested = children.filter((child) => LIST.test(tagOf(child)));
    const text = lineOf(children.filter((child) => !nested.includes(child)));
    const headsList = nested.length > 0 && (text.split(" ").length <= 2 || isBold(children));
    if (HEADING.test(tagName)) open(Number(tagName[1]), text);
    else if (tagName === "summary" || (tagName !== "li" && isLabel(text, children))) open(LABEL_LEVEL, text);
    else if (text && !headsList)
      passages.push({ text, under: [...headings.map((heading) => heading.text), ...labels], isDetail });
    for (const list of nested) read(list, headsList ? [...labels, text] : labels, isDetail || !headsList);
  }

  const { html } = markdownToHtml(markdown.slice(0, MAX_CHARACTERS), MAX_CHARACTERS);
  for (const node of parseHtml(html).nodes) read(node, [], false);
  return passages;
}
