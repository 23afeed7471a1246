import MarkdownIt, { type Token } from "markdown-it";

// markdown-it stays near linear on hostile input. remark takes seconds on a few thousand `*` or `]`.
const parser = new MarkdownIt({ html: true, breaks: true, linkify: true });
// Guessing at bare domains would make a link of every `README.md`.
parser.linkify.set({ fuzzyLink: false });
// Addresses are judged later, together with those of embedded HTML.
parser.validateLink = () => true;

/** Short Markdown can stand for vast HTML: a long link definition used often, a wide table of empty rows. */
const MAX_WEIGHT = 400_000;
const TOKEN_WEIGHT = 8;

/** Unsanitised HTML. When it is cut, its last tags are left open for the HTML parser to close. */
export function markdownToHtml(markdown: string): { html: string; cut: boolean } {
  let weight = 0;

  function affordable(tokens: Token[]): Token[] {
    const kept: Token[] = [];
    for (const token of tokens) {
      weight += TOKEN_WEIGHT + (token.attrs ?? []).reduce((sum, [, value]) => sum + String(value).length, 0);
      if (weight > MAX_WEIGHT) break;
      token.children &&= affordable(token.children);
      kept.push(alignByAttribute(token));
    }
    return kept;
  }

  const html = parser.renderer.render(affordable(parser.parse(markdown, {})), parser.options, {});
  return { html, cut: weight > MAX_WEIGHT };
}

/** A table cell's alignment comes as a style, which the sanitiser would drop. */
function alignByAttribute(token: Token): Token {
  const style = token.attrGet("style");
  if (style) token.attrs = [["align", String(style).replace("text-align:", "")]];
  return token;
}
