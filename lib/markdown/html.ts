import type { Element, ElementContent } from "hast";
import { fromParse5 } from "hast-util-from-parse5";
import { sanitize, type Schema } from "hast-util-sanitize";
import { defaultTreeAdapter, parseFragment, type DefaultTreeAdapterTypes } from "parse5";

const ALLOWED_TAGS =
  `a b blockquote br caption code dd del details div dl dt em h1 h2 h3 h4 h5 h6 hr i img ins kbd
  li ol p pre s samp strike strong sub summary sup table tbody td tfoot th thead tr tt ul var`.split(/\s+/);
/** GitHub shows these tags as text, so a pull request named "Fix <title>" does not swallow what follows. */
const LITERAL_TAGS = "iframe noembed noframes plaintext script style textarea title xmp".split(" ");

const CELL_ATTRIBUTES: NonNullable<Schema["attributes"]>[string] = [
  ["align", "left", "center", "right"],
  "colSpan",
  "rowSpan",
];

const schema: Schema = {
  tagNames: ALLOWED_TAGS,
  attributes: {
    a: ["href"],
    img: ["src", "alt"],
    details: ["open"],
    ol: ["start"],
    td: CELL_ATTRIBUTES,
    th: CELL_ATTRIBUTES,
  },
  // Every address goes through `resolveLink`, which judges it once it is absolute.
  protocols: {},
};

const MAX_DEPTH = 40;
const MAX_WEIGHT = 400_000;
const ELEMENT_WEIGHT = 24;

/** The sanitised tree of `html`, up to the point where it nests too deep or grows too large. */
export function parseHtml(html: string, maxDepth = MAX_DEPTH): { nodes: ElementContent[]; cut: boolean } {
  const { root, cut } = parseWithinLimits(disarmTags(html), maxDepth);
  const clean = sanitize({ type: "root", children: (fromParse5(root) as Element).children }, schema);
  return { nodes: (clean as Element).children, cut };
}

/**
 * Leaves only allowed tags to shape the tree; a stray `<template>` or `<svg>` would hide all after it.
 * This serves legibility. Safety comes from the sanitiser.
 */
function disarmTags(html: string): string {
  return html
    .replace(/<(script|style|iframe)\b[^<]*<\/\1>/gi, "")
    .replace(/<(\/?)([a-z][^\s/<>]*)/gi, (opening, slash: string, name: string) => {
      if (ALLOWED_TAGS.includes(name.toLowerCase())) return opening;
      return LITERAL_TAGS.includes(name.toLowerCase()) ? `&lt;${slash}${name}` : `<${slash}span`;
    });
}

/** HTML's error recovery reopens unclosed tags in every later block, so the tree is measured as it grows. */
function parseWithinLimits(html: string, maxDepth: number) {
  const stop = new Error("Too deep or too large");
  let root: DefaultTreeAdapterTypes.Element | undefined;
  let depth = 0;
  let weight = 0;
  const treeAdapter: typeof defaultTreeAdapter = {
    ...defaultTreeAdapter,
    onItemPush(element) {
      root ??= element;
      weight += element.attrs.reduce((sum, { value }) => sum + ELEMENT_WEIGHT + value.length, ELEMENT_WEIGHT);
      if (++depth > maxDepth || weight > MAX_WEIGHT) throw stop;
    },
    onItemPop: () => void depth--,
  };
  try {
    return { root: parseFragment(html, { treeAdapter }), cut: false };
  } catch (error) {
    if (error !== stop || !root) throw error;
    return { root, cut: true };
  }
}
