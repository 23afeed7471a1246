// A summary is a short Markdown list that can do nothing but be read, whoever wrote its words.
import { findHighlights, readPassages, type Highlight } from "@/lib/markdown";

const MOST_ITEMS = 6;
const LONGEST_ITEM = 220;
const LONGEST_INPUT = 12_000;
/** With fewer letters than this about real changes, a summary would be a guess. */
const LEAST_LETTERS = 12;

const LABELS: Partial<Record<Highlight["kind"], string>> = { breaking: "Breaking", security: "Security" };
const URLS = /[a-z][a-z\d+.-]{1,20}:\/\/[^\s`<>]*[^\s`<>.,;:)]/gi;
/** Words that a chat or a page would make a mention or a link of. */
const LIVE = /@|\/\/|www\.|\w\.[a-z]{2}/i;
const WEB_ADDRESS = /^https?:\/\/[^<>]+$/;
const WORD = /([("']*)(\S*?(?:\(\))?)([.,;:!?)"']*)(?=\s|$)/g;

/** What a summary is made from. It is plain JSON, and waits in a job. */
export type Material = {
  /** All that the model is shown. */
  input: string;
  excerpt: string;
};

function shorten(text: string) {
  if (text.length <= LONGEST_ITEM) return text;
  const cut = text.slice(0, LONGEST_ITEM).replace(/ \S*$/, "").toWellFormed();
  return `${cut}${cut.split("`").length % 2 ? "" : "`"}…`;
}

/** Applies a change to what is outside backticks. */
const inProse = (text: string, change: (prose: string) => string) =>
  text
    .split("`")
    .map((part, index) => (index % 2 ? part : change(part)))
    .join("`");

function item(text: string, label?: string) {
  const quote = (whole: string, before: string, word: string, after: string) =>
    LIVE.test(word) && !WEB_ADDRESS.test(word) ? `${before}\`${word}\`${after}` : whole;
  // Two backticks in a row would open a span of another kind.
  const quoted = inProse(shorten(text), (prose) => prose.replace(WORD, quote)).replaceAll("``", "");
  const escaped = inProse(quoted, (prose) => prose.replace(/[\\[<*~]|\b_|_\b|&(?=#?\w+;)/g, "\\$&"));
  return `- ${label ? `**${label}:** ` : ""}${escaped}`;
}

function excerptOf(highlights: Highlight[]) {
  const items = highlights.slice(0, MOST_ITEMS).map(({ kind, text }) => {
    const label = LABELS[kind];
    return item(label ? text.replace(/^\W*(breaking( changes?)?|security) ?[:\]]\s*/i, "") : text, label);
  });
  const more = highlights.length - items.length;
  return `${items.join("\n")}${more > 0 ? `\n\nAnd ${more} more.` : ""}`;
}

function changesIn(markdown: string) {
  const highlights = findHighlights(markdown).filter(({ kind }) => kind !== "chore");
  const letters =
    highlights
      .map(({ text }) => text)
      .join("")
      .match(/\p{L}/gu) ?? [];
  return letters.length >= LEAST_LETTERS ? highlights : null;
}

const listOf = (highlights: Highlight[]) =>
  highlights.map(({ kind, text }) => `- (${kind}) ${text}`).join("\n");
const bounded = (input: string) => input.slice(0, LONGEST_INPUT).toWellFormed();

/** Null when the notes say too little. Long ones are put in order first, so that the cut spares what matters. */
export function materialInNotes(notes: string): Material | null {
  const changes = changesIn(notes);
  if (!changes) return null;
  const shown = notes.length > LONGEST_INPUT ? listOf(changes) : notes;
  return { input: bounded(`Release notes:\n\n${shown}`), excerpt: excerptOf(changes) };
}

/** Commits were not written for readers, so only those that say what kind of change they are make evidence. */
export function materialInCommits(subjects: string[], files: string[]): Material | null {
  const changes = changesIn(subjects.map((subject) => `- ${subject.replace(/[<[]/g, "\\$&")}`).join("\n"));
  if (!changes?.some(({ kind }) => kind !== "other")) return null;
  return {
    input: bounded(`Commits:\n\n${listOf(changes)}\n\nChanged files:\n\n${files.join("\n")}`),
    excerpt: `For want of notes, these are the commits:\n\n${excerptOf(changes)}`,
  };
}

/** A model's answer, cut to size, with no address that it was not shown. Null when nothing is left. */
export function cleanAnswer(answer: string, { input }: Material) {
  const known = new Set(input.match(URLS));
  const items = readPassages(answer.replace(/^[^]*<\/think>/, "").slice(0, LONGEST_INPUT))
    .map(({ text }) =>
      shorten(text)
        .replace(URLS, (url) => (known.has(url) ? url : ""))
        // Code that held only an address goes too, and what stood around it must not join into another.
        .replaceAll("``", " ")
        .trim(),
    )
    .filter((text) => /\p{L}/u.test(text) && !/^\W*NONE\W*$/.test(text));
  return (
    items
      .slice(0, MOST_ITEMS)
      .map((text) => item(text))
      .join("\n") || null
  );
}
