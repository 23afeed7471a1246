import type { ElementContent } from "hast";
import { toHtml } from "hast-util-to-html";
import { HEADING, isBlank, tagOf } from "./tree";

/** Elements that may lose their later children. Any other is kept or dropped whole. */
const DIVISIBLE = /^(ul|ol|dl|table|tbody|blockquote|details|div)$/;
const ELLIPSIS = "…";

/**
 * The leading nodes whose HTML fits in `maxBytes`, ending with a whole block, list item or table row.
 * A block is cut midway only when dropping it would leave more than half of the room unused.
 */
export function fitNodes(
  nodes: ElementContent[],
  maxBytes: number,
): { nodes: ElementContent[]; cut: boolean } {
  let room = maxBytes;
  let cut = false;

  function takeAll(siblings: ElementContent[]): ElementContent[] {
    const kept: ElementContent[] = [];
    for (const sibling of siblings) {
      const mayCut = room > maxBytes / 2;
      const taken = take(sibling);
      if (taken && (!cut || mayCut || DIVISIBLE.test(tagOf(taken)))) kept.push(taken);
      if (cut) return taken && mayCut ? kept : withoutDanglingEnd(kept);
    }
    return kept;
  }

  function take(node: ElementContent): ElementContent | null {
    const size = htmlBytes(node.type === "element" ? { ...node, children: [] } : node);
    if (size > room) {
      cut = true;
      return node.type === "text" ? shorten(node.value, room) : null;
    }
    room -= size;
    if (node.type !== "element") return node;
    const children = takeAll(node.children);
    return cut && children.length === 0 ? null : { ...node, children };
  }

  return { nodes: takeAll(nodes), cut };
}

function htmlBytes(node: ElementContent): number {
  return Buffer.byteLength(toHtml(node));
}

/** Drops a final heading or table head, whose content did not fit. */
function withoutDanglingEnd(nodes: ElementContent[]): ElementContent[] {
  const introduces = (tag: string) => HEADING.test(tag) || ["thead", "summary", "hr", "br"].includes(tag);
  const last = nodes.findLastIndex((node) => !isBlank(node) && !introduces(tagOf(node)));
  return last < 0 ? nodes.filter((node) => HEADING.test(tagOf(node))) : nodes.slice(0, last + 1);
}

function shorten(text: string, room: number): ElementContent | null {
  // Escaping makes text grow by an amount known only afterwards, so aim lower until it fits.
  for (let bytes = room - Buffer.byteLength(ELLIPSIS); bytes >= 1; bytes *= 0.8) {
    const node: ElementContent = { type: "text", value: sliceBytes(text, bytes).trimEnd() + ELLIPSIS };
    if (htmlBytes(node) <= room) return node;
  }
  return null;
}

/** The whole characters of `text` that fit in `maxBytes` of UTF-8. */
export function sliceBytes(text: string, maxBytes: number): string {
  if (Buffer.byteLength(text) <= maxBytes) return text;
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(maxBytes)).read);
}
