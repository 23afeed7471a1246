// What a chat message says, in no platform's markup. A Markup writes it, and `fit` holds it to a size.
import { summaryLabel } from "@/emails/wording";
import { plainText } from "@/lib/markdown";
import type { Summary } from "./content";

/** A string is text, whoever wrote it. */
export type Span = string | { link: string; url: string } | { bold: string } | { code: string };
export type Line = Span[];

/** One thing to say, in forms from the leanest to the fullest. */
export type Part = Line[][];

export interface Markup {
  text(text: string): string;
  /** The label has no character that any markup obeys, or is the address itself. */
  link(label: string, url: string): string;
  bold(text: string): string;
  /** It holds no backtick. */
  code(text: string): string;
}

export interface Room {
  markup: Markup;
  /** After formatting. It counts characters, unless `sizeOf` counts something else. */
  limit: number;
  sizeOf?: (text: string) => number;
}

const characters = (text: string) => text.length;

/** What could open or close emphasis. An underscore inside a word cannot, so `snake_case` stays whole. */
export const EMPHASIS = /[*~`]|(?<![a-z\d])_|_(?![a-z\d])/gi;

const PLAIN_LABEL = /^(?!.*(:\/\/|www\.|__))[\p{L}\p{N}@#][\p{L}\p{N}@#._/+: -]*$/iu;
const ADDRESS = /(https?:\/\/[^\s<>]*[^\s<>.,;:!?)])/;

/** The address with nothing in it that ends a link early. Null for one that is not the web's, or hides its host. */
export function safeUrl(address: string) {
  const url = URL.parse(address);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) return null;
  return url.href.replace(/[|()<>[\]`\\]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
}

function writeSpan(span: Span, markup: Markup): string {
  if (typeof span === "string") return markup.text(span);
  if ("bold" in span) return markup.bold(span.bold);
  if ("code" in span) return markup.code(span.code.replaceAll("`", "'"));
  const url = safeUrl(span.url);
  if (!url) return markup.text(span.link);
  if (span.link === span.url) return markup.link(url, url);
  // A label that could pass for another address, or for markup, stands beside its link.
  return PLAIN_LABEL.test(span.link)
    ? markup.link(span.link, url)
    : `${markup.text(span.link)} ${markup.link("link", url)}`;
}

export const write = (lines: Line[], markup: Markup) =>
  lines.map((line) => line.map((span) => writeSpan(span, markup)).join("")).join("\n");

export const textOf = (span: Span) =>
  typeof span === "string" ? span : "link" in span ? span.link : "bold" in span ? span.bold : span.code;

/** The lines as they are if they fit, and otherwise as much of their text as does. */
function cut(lines: Line[], { markup, limit, sizeOf = characters }: Room) {
  let written = write(lines, markup);
  const text = lines.map((line) => line.map(textOf).join("")).join(" ");
  for (let length = Math.min(text.length, limit); sizeOf(written) > limit && length >= 1; length *= 0.8)
    written = markup.text(`${text.slice(0, length).toWellFormed()}…`);
  return written;
}

/** Every part is there in its leanest form. Each is then filled out, a form at a time, while there is room. */
export function fit(parts: Part[], { markup, limit, sizeOf = characters }: Room) {
  let written = parts.map(([leanest]) => write(leanest!, markup));
  const size = () => sizeOf(written.join("\n"));
  if (size() > limit) {
    const share = Math.floor(limit / parts.length) - 1;
    written = parts.map(([leanest]) => cut(leanest!, { markup, limit: share, sizeOf }));
  }
  for (let form = 1; parts.some((part) => part[form]); form++) {
    parts.forEach((part, index) => {
      const fuller = part[form] && write(part[form]!, markup);
      if (fuller && size() - sizeOf(written[index]!) + sizeOf(fuller) <= limit) written[index] = fuller;
    });
  }
  return written.join("\n");
}

/** Lines that must all be shown, over as many messages as they need. */
export function split(lines: Line[], room: Room) {
  const { limit, sizeOf = characters } = room;
  const messages: string[] = [];
  for (const line of lines.map((each) => cut([each], room))) {
    const last = messages.at(-1);
    if (last === undefined || sizeOf(`${last}\n${line}`) > limit) messages.push(line);
    else messages[messages.length - 1] += `\n${line}`;
  }
  return messages;
}

function summaryLine(text: string): Line {
  if (text.startsWith("## ")) return [{ bold: text.slice(3) }];
  const pieces = text.replace(/^(\s*)- /, "$1• ").split(/`([^`]+)`/);
  return pieces.flatMap((piece, index): Line => {
    if (index % 2) return [{ code: piece }];
    return piece.split(ADDRESS).map((bit, at) => (at % 2 ? { link: bit, url: bit } : bit));
  });
}

const SUMMARY_CHARACTERS = 3000;
const SUMMARY_LINES = 30;

/** Under a heading that says who wrote it, with a line more in each form. Its links show their addresses. */
export function summaryPart({ text, byModel }: Summary, heading?: string): Part {
  const label = summaryLabel({ text, byModel });
  const head: Line = heading ? [{ bold: heading }, ` · ${label}`] : [`${label}:`];
  const all = plainText(text.slice(0, SUMMARY_CHARACTERS)).split("\n").filter(Boolean);
  const lines = all.slice(0, SUMMARY_LINES).map((line) => summaryLine(line.replace(/(?<=^.{600}).+/u, "…")));
  return [
    [head],
    ...lines.map((_, index) => [head, ...lines.slice(0, index + 1), ...(all[index + 1] ? [["…"]] : [])]),
  ];
}
