import type { ElementContent } from "hast";
import { toHtml } from "hast-util-to-html";
import { parseHtml } from "./html";
import { webUrl } from "./links";
import { textOf } from "./tree";

function resolveAddresses(node: ElementContent, base: string) {
  if (node.type !== "element") return;
  for (const name of ["href", "src"]) {
    const address = node.properties[name];
    if (typeof address === "string") node.properties[name] = webUrl(address, base);
  }
  for (const child of node.children) resolveAddresses(child, base);
}

/** Untrusted HTML as notes. They are one block on one line, so that none of it is read as Markdown. */
export function htmlAsNotes(html: string, pageUrl: string) {
  const { nodes } = parseHtml(html);
  for (const node of nodes) resolveAddresses(node, pageUrl);
  const clean = toHtml(nodes).trim();
  return clean && `<div>${clean.replace(/\r\n?|\n/g, "&#10;")}</div>`;
}

export const htmlAsText = (html: string) => parseHtml(html).nodes.map(textOf).join("");
