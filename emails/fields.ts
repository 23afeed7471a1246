// Personal fields. A post is rendered once with a mark for each, and every recipient's values replace the marks.
import { randomBytes } from "node:crypto";
import { htmlEscape } from "escape-goat";
import { parse, type DefaultTreeAdapterTypes } from "parse5";
import type { PostFormat } from "@/lib/channels/content";
import { webUrl } from "@/lib/markdown";

/** Not a personal field: `{{releases}}` is where a round-up goes. */
export const ROUND_UP = "releases";

export interface Field {
  name: string;
  fallback: string;
}

/** What the marks in a rendering stand for. The prefix is random, so that no text can pass for a mark. */
export interface Marks {
  prefix: string;
  fields: Field[];
}

const FIELD = /(\\?)\{\{([^{}|\n]*)(?:\|([^{}\n]*))?\}\}/g;
const USERNAME = "#{username}";

/** Replaces each `{{name}}` or `{{name | default}}`. A backslash before one leaves it as text. */
export function replaceFields(source: string, format: PostFormat, by: (field: Field) => string) {
  if (format === "verbatim") return source.replaceAll(USERNAME, () => by({ name: "name", fallback: "" }));
  return source.replace(FIELD, (whole, backslash: string, name: string, fallback = "") =>
    backslash ? whole.slice(1) : by({ name: name.trim().toLowerCase(), fallback: fallback.trim() }),
  );
}

export function fieldNames(source: string, format: PostFormat) {
  const names = new Set<string>();
  replaceFields(source, format, ({ name }) => {
    names.add(name);
    return "";
  });
  return [...names];
}

const percentEncode = (value: string) =>
  encodeURIComponent(value.toWellFormed()).replace(
    /[!'()*]/g,
    (sign) => `%${sign.charCodeAt(0).toString(16)}`,
  );

/** Safe whether or not the attribute is quoted. */
const forAttribute = (value: string) => value.replace(/[\s"'`<>&=]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** By the letter that ends a mark: plain, HTML, an attribute, a part of a URL, a whole link. */
const ESCAPES = {
  p: (value: string) => value.replace(/\p{Cc}+/gu, " "),
  h: (value: string) => htmlEscape(value),
  a: forAttribute,
  u: percentEncode,
  l: (value: string) => forAttribute(webUrl(value) ?? ""),
};

type Place = keyof typeof ESCAPES;

const marksIn = ({ prefix }: Marks) => new RegExp(`${prefix}(\\d+)([phaul])`, "g");

export const newMarks = (): Marks => ({ prefix: `f${randomBytes(12).toString("hex")}x`, fields: [] });

/** Lower-case letters and digits, which come through Markdown and URLs unchanged. */
export const markOf = (marks: Marks, field: Field) => `${marks.prefix}${marks.fields.push(field) - 1}p`;

const place = (marks: Marks, text: string, placeAt: (offset: number) => Place) =>
  text.replace(marksIn(marks), (mark, _index, _place, offset: number) => mark.slice(0, -1) + placeAt(offset));

const ADDRESS = /^(href|src|background|action|formaction|poster|cite)$/;
const CODE = /^(on.*|style|srcdoc|srcset|content|script)$/;

/** Notes in each mark where in the HTML it stands. One that the parser does not account for gets the strictest escape. */
export function placeInHtml(marks: Marks, html: string) {
  if (!html.includes(marks.prefix)) return html;
  const places = new Map<number, Place>();
  function note(span: { startOffset: number; endOffset: number }, placeOf: (nth: number) => Place) {
    const found = html.slice(span.startOffset, span.endOffset).matchAll(marksIn(marks));
    [...found].forEach(({ index }, nth) => places.set(span.startOffset + index, placeOf(nth)));
  }
  function visit(node: DefaultTreeAdapterTypes.Node) {
    if ("value" in node && node.sourceCodeLocation && !CODE.test(node.parentNode!.nodeName))
      note(node.sourceCodeLocation, () => "h");
    if ("attrs" in node) {
      for (const { name, value } of node.attrs) {
        const span = node.sourceCodeLocation?.attrs?.[name];
        if (!span || CODE.test(name) || name.includes(marks.prefix)) continue;
        const leads = value.trimStart().startsWith(marks.prefix);
        note(span, (nth) => (!ADDRESS.test(name) ? "a" : leads && nth === 0 ? "l" : "u"));
      }
    }
    if ("childNodes" in node) node.childNodes.forEach(visit);
  }
  visit(parse(html, { sourceCodeLocationInfo: true }));
  return place(marks, html, (offset) => places.get(offset) ?? "u");
}

export const placeInText = (marks: Marks, text: string) =>
  place(marks, text, (offset) =>
    /(https?:\/\/|mailto:)\S*$/.test(text.slice(Math.max(0, offset - 2000), offset)) ? "u" : "p",
  );

/** One pass, so that a value is never read again as a mark or a field. */
export const fillMarks = (marks: Marks, text: string, values: Record<string, string>) =>
  text.replace(marksIn(marks), (_mark, index: string, where: Place) => {
    const { name, fallback } = marks.fields[Number(index)]!;
    return ESCAPES[where]((Object.hasOwn(values, name) && values[name]) || fallback);
  });
