import type { Element, ElementContent } from "hast";
import { HEADING, tagOf, textOf } from "./tree";

const BLOCK =
  /^(p|div|h[1-6]|ul|ol|li|dl|dt|dd|pre|blockquote|details|summary|hr|table|caption|thead|tbody|tfoot|tr)$/;

/** The tree as plain text: blocks apart, lists marked, each link's address after its label. */
export function toPlainText(nodes: ElementContent[], gap = "\n\n"): string {
  const blocks: string[] = [];
  let run = "";
  const endRun = () => {
    blocks.push(
      run
        .replace(/ {2,}/g, " ")
        .replace(/ ?\n ?/g, "\n")
        .trim(),
    );
    run = "";
  };
  for (const node of nodes) {
    if (node.type === "element" && BLOCK.test(node.tagName)) {
      endRun();
      blocks.push(block(node));
    } else {
      run += inline(node);
    }
  }
  endRun();
  return blocks.filter(Boolean).join(gap);
}

function block(element: Element): string {
  const { tagName, children } = element;
  if (HEADING.test(tagName)) return `## ${toPlainText(children)}`;
  switch (tagName) {
    case "hr":
      return "---";
    case "pre":
      return indent(textOf(element).trimEnd(), "    ");
    case "blockquote":
      return indent(toPlainText(children), "> ");
    case "ul":
    case "ol":
      return list(element);
    case "tr":
      return children
        .flatMap((cell) => (cell.type === "element" ? toPlainText(cell.children, " ") : []))
        .join(" | ");
    default:
      return toPlainText(children, /^(div|details)$/.test(tagName) ? "\n\n" : "\n");
  }
}

function list({ tagName, properties, children }: Element): string {
  let number = Number(properties.start ?? 1) || 0;
  const items = children.map((child) => {
    const text = toPlainText([child]);
    if (tagOf(child) !== "li") return text;
    const marker = tagName === "ol" ? `${number++}. ` : "- ";
    return marker + indent(text, "  ").trimStart();
  });
  return items.filter(Boolean).join("\n");
}

function inline(node: ElementContent): string {
  if (node.type !== "element") return node.value.replace(/\s+/g, " ");
  if (node.tagName === "br") return "\n";
  const text = node.children.map(inline).join("");
  if (node.tagName === "code") return `\`${text}\``;
  if (/^(s|del|strike)$/.test(node.tagName)) return `~~${text}~~`;
  if (node.tagName !== "a") return BLOCK.test(node.tagName) ? ` ${text} ` : text;

  const href = String(node.properties.href);
  const isMention = text.startsWith("@") && href.endsWith(`/${text.slice(1).replace("[bot]", "")}`);
  const isAddress = [text, `${text}/`, `mailto:${text}`, `http://${text}`].includes(href);
  return isMention || isAddress ? text : `${text} (${href})`;
}

function indent(text: string, prefix: string): string {
  return prefix + text.replaceAll("\n", `\n${prefix}`);
}
