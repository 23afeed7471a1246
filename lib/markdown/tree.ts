import type { ElementContent } from "hast";

export const HEADING = /^h[1-6]$/;

/** An element's name; "" for text. */
export function tagOf(node: ElementContent | undefined): string {
  return node?.type === "element" ? node.tagName : "";
}

export function textOf(node: ElementContent): string {
  return node.type === "element" ? node.children.map(textOf).join("") : node.value;
}

export function isBlank(node: ElementContent): boolean {
  return node.type === "text" && node.value.trim() === "";
}
