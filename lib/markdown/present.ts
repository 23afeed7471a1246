import type { Element, ElementContent } from "hast";
import { h } from "hastscript";
import { resolveLink, shortName, type Place } from "./links";
import { linkReferences, withEmoji } from "./references";
import { HEADING, isBlank, tagOf, textOf } from "./tree";

/** Inline CSS by tag name. */
export type Styles = Partial<Record<string, string>>;

interface Context {
  place: Place;
  inLink: boolean;
  inCode: boolean;
}

const CODE = /^(pre|code|kbd|samp|tt)$/;
/** The page around the notes keeps `h1` and `h2` for itself. */
const TOP_HEADING_LEVEL = 3;

/** Makes a sanitised tree read as it does on GitHub, with every address resolved and judged. */
export function present(nodes: ElementContent[], place: Place, styles?: Styles): ElementContent[] {
  const shown = nodes.flatMap((node) => rewrite(node, { place, inLink: false, inCode: false }));
  const elements = allElements(shown);
  demoteHeadings(elements.filter((element) => HEADING.test(element.tagName)));
  for (const element of elements) {
    if (styles) styleForMail(element, styles);
    else if (element.tagName === "a") element.properties.rel = ["nofollow", "noreferrer"];
  }
  return shown;
}

function rewrite(node: ElementContent, context: Context): ElementContent[] {
  if (node.type !== "element") {
    if (context.inCode || isBlank(node)) return [node];
    const value = withEmoji(node.value);
    return context.inLink ? [{ type: "text", value }] : linkReferences(value, context.place);
  }
  if (node.tagName === "a") return link(node.properties.href, node.children, context);
  if (node.tagName === "img") {
    const value = String(node.properties.alt ?? "").trim() || "Image";
    return link(node.properties.src, [{ type: "text", value }], context);
  }
  if (node.tagName === "li") markTask(node);
  if (node.tagName === "blockquote") markAlert(node);

  const inner = CODE.test(node.tagName) ? { ...context, inCode: true } : context;
  node.children = node.children.flatMap((child) => rewrite(child, inner));
  const [first] = node.children;
  // A block's `code` would get the look of inline code on top of the block's own.
  if (node.tagName === "pre" && first?.type === "element" && first.tagName === "code") {
    node.children = [...first.children, ...node.children.slice(1)];
  }
  return node.tagName === "p" && node.children.every(isBlank) ? [] : [node];
}

/** A link, or only its label when the address is refused or another link surrounds it. */
function link(address: unknown, content: ElementContent[], context: Context): ElementContent[] {
  const href = context.inLink ? null : resolveLink(String(address ?? ""), context.place);
  const label = content.flatMap((child) => rewrite(child, { ...context, inLink: true }));
  if (!href || label.length === 0) return label;
  const written = label.map(textOf).join("");
  const isBare = written === href || written === href.replace(/%40/g, "@").replace(/%2F/g, "/");
  return [h("a", { href }, (isBare && shortName(href, context.place)) || label)];
}

/** The paragraph that opens `element`, or `element` itself if it opens with bare text. */
function opening(element: Element): Element {
  const first = element.children.find((child) => !isBlank(child));
  return first?.type === "element" && first.tagName === "p" ? first : element;
}

function markTask(item: Element): void {
  const [first] = opening(item).children;
  if (first?.type !== "text" || !/^\[[ x]\] /i.test(first.value)) return;
  item.properties.dataTask = "";
  first.value = (first.value.startsWith("[ ]") ? "☐" : "☑") + first.value.slice("[ ]".length);
}

function markAlert(quote: Element): void {
  const paragraph = opening(quote);
  const [first, second] = paragraph.children;
  const marker = first?.type === "text" && /^\[!(note|tip|important|warning|caution)\]$/i.exec(first.value);
  if (!marker || (second && tagOf(second) !== "br")) return;
  const kind = marker[0].slice(2, -1).toLowerCase();
  quote.properties.dataAlert = kind;
  paragraph.children[0] = h("strong", kind.charAt(0).toUpperCase() + kind.slice(1));
}

function allElements(nodes: ElementContent[], found: Element[] = []): Element[] {
  for (const node of nodes) {
    if (node.type !== "element") continue;
    found.push(node);
    allElements(node.children, found);
  }
  return found;
}

/** The highest level in use becomes `h3`, the next `h4`, and so on. */
function demoteHeadings(headings: Element[]): void {
  const levels = [...new Set(headings.map((heading) => heading.tagName))].sort();
  for (const heading of headings) {
    heading.tagName = `h${Math.min(6, TOP_HEADING_LEVEL + levels.indexOf(heading.tagName))}`;
  }
}

function styleForMail(element: Element, styles: Styles): void {
  const style = styles[element.tagName];
  if (element.tagName === "details" || element.tagName === "summary") {
    element.tagName = "div";
    element.properties = {};
  }
  element.properties.style = style;
}
