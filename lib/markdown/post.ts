import type { ElementContent } from "hast";
import { toHtml } from "hast-util-to-html";
import { defaultTreeAdapter, parse, serialize, type DefaultTreeAdapterTypes } from "parse5";
import { parseHtml } from "./html";
import { webUrl } from "./links";
import { markdownToHtml } from "./markdown";
import type { Styles } from "./present";
import { toPlainText } from "./text";

const MAX_WEIGHT = 400_000;
/** Mail is often laid out in tables within tables. */
const MAX_DEPTH = 150;
const UNSEEN = /^(head|script|style|template|title|iframe|noscript)$/;

interface PostOptions {
  /** Inline CSS by tag name. */
  styles?: Styles;
  /** Names the addresses that stand for another, which is judged later. */
  isPlaceholder?: (address: string) => boolean;
}

/** Unlike release notes, a post keeps its images and headings, and has no repository to resolve links against. */
function present(node: ElementContent, options: PostOptions): ElementContent[] {
  if (node.type !== "element") return [node];
  node.children = node.children.flatMap((child) => present(child, options));
  // The first level is the title's.
  if (node.tagName === "h1") node.tagName = "h2";
  const name = { a: "href", img: "src" }[node.tagName];
  if (name) {
    const address = String(node.properties[name] ?? "");
    node.properties[name] = options.isPlaceholder?.(address) ? address : webUrl(address);
    if (!node.properties[name]) return node.children;
  }
  if (node.tagName === "img") node.properties.alt ??= "";
  node.properties.style = options.styles?.[node.tagName];
  return [node];
}

function withoutUnseen(parent: DefaultTreeAdapterTypes.ParentNode) {
  for (const child of parent.childNodes.filter(defaultTreeAdapter.isElementNode)) {
    if (UNSEEN.test(child.tagName)) defaultTreeAdapter.detachNode(child);
    else withoutUnseen(child);
  }
  return parent;
}

/** The part of a document or a fragment that a reader sees. */
const visibleHtml = (html: string) =>
  serialize(withoutUnseen(parse(html))).replace(/<\/?(html|body)\b[^>]*>/g, "");

/** A post's Markdown or HTML, as HTML that is safe to embed and as text. `cut` says that it was too much to read whole. */
export function renderPostBody(source: string, isMarkdown: boolean, options: PostOptions = {}) {
  const converted = isMarkdown
    ? markdownToHtml(source, MAX_WEIGHT)
    : { html: visibleHtml(source), cut: false };
  const parsed = parseHtml(converted.html, MAX_DEPTH);
  const children = parsed.nodes.flatMap((node) => present(node, options));
  return {
    html: toHtml({ type: "root", children }).trim(),
    text: toPlainText(children),
    cut: converted.cut || parsed.cut,
  };
}
