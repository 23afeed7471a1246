import type { Root } from "hast";
import { toHtml } from "hast-util-to-html";
import { fitNodes, sliceBytes } from "./fit";
import { parseHtml } from "./html";
import { locate } from "./links";
import { markdownToHtml, MAX_CHARACTERS } from "./markdown";
import { present, type Styles } from "./present";
import { toPlainText } from "./text";

export { cutChangelog } from "./changelog";
export { findHighlights, type Highlight } from "./highlights";
export { htmlAsNotes, htmlAsText } from "./from-html";
export { webUrl } from "./links";
export { renderPostBody } from "./post";
export { readPassages } from "./passages";
export type { Styles };

export interface NotesOptions {
  /** The project's page upstream. Relative links, `#123` and `@user` resolve against it. */
  projectUrl: string;
  tag: string;
  /** Whose pages those are, where they are not laid out as GitHub's. */
  source?: string;
  /** The most that `html` may weigh in UTF-8, inline styles included. `text` is held to it too. */
  maxBytes: number;
  /** For mail: inline CSS by tag name. `<details>` is then laid open, as few mail clients can fold it. */
  styles?: Styles;
}

export interface RenderedNotes {
  html: string;
  text: string;
  /** Something was left out, so the reader should be sent to the full notes. */
  truncated: boolean;
}

/** Read beyond `maxBytes`, because comments and link definitions take input and give no output. */
const SPARE_CHARACTERS = 16_000;

/** Renders untrusted release notes much as GitHub does, to HTML that is safe to embed and loads nothing. */
export function renderNotes(markdown: string, options: NotesOptions): RenderedNotes {
  try {
    return render(markdown, options);
  } catch {
    // Notes that cannot be shown must not hold up the news of their release.
    return { html: "", text: "", truncated: true };
  }
}

function render(markdown: string, options: NotesOptions): RenderedNotes {
  const { projectUrl, tag, source: host, maxBytes, styles } = options;
  const limit = Math.min(MAX_CHARACTERS, maxBytes + SPARE_CHARACTERS);
  const source = firstLines(markdown, limit);
  const converted = markdownToHtml(source, limit);
  const parsed = parseHtml(converted.html);
  const fitted = fitNodes(present(parsed.nodes, locate(projectUrl, tag, host), styles), maxBytes);
  const root: Root = { type: "root", children: fitted.nodes };
  return {
    html: toHtml(root).trim(),
    text: sliceBytes(toPlainText(fitted.nodes), maxBytes),
    truncated: source !== markdown || converted.cut || parsed.cut || fitted.cut,
  };
}

/** Short untrusted Markdown as plain text, in which each link's address follows its label. */
export const plainText = (markdown: string) =>
  toPlainText(parseHtml(markdownToHtml(markdown, SPARE_CHARACTERS).html).nodes);

/** At most `limit` characters, ending with a whole line unless that would lose most of them. */
function firstLines(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const lineEnd = text.lastIndexOf("\n", limit);
  return lineEnd > limit / 2 ? text.slice(0, lineEnd) : text.slice(0, limit).replace(/\p{Surrogate}$/u, "");
}
