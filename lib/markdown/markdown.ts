import MarkdownIt, { type Token } from "markdown-it";

// markdown-it stays near linear on hostile input. remark takes seconds on a few thousand `*` or `]`.
const parser = new MarkdownIt({ html: true, breaks: true, linkify: true });
// Its guesses would make links of `README.md` and `react@19.0.0`.
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
// Addresses are judged later, together with those of embedded HTML.
parser.validateLink = () => true;

/** GitHub's own limit on a release's notes. */
export const MAX_CHARACTERS = 125_000;

/** About the fewest bytes of HTML that tokens give on average. */
const TOKEN_WEIGHT = 3;

/**
 * Unsanitised HTML, cut once its markup alone passes about `maxWeight` bytes, with its last tags left open.
 * Short Markdown can stand for vast HTML: a long link definition used often, a wide table of empty rows.
 */
export function markdownToHtml(markdown: string, maxWeight: number): { html: string; cut: boolean } {
  let weight = 0;

  function affordable(tokens: Token[]): Token[] {
    const kept: Token[] = [];
    for (const token of tokens) {
      weight += TOKEN_WEIGHT + (token.attrs ?? []).reduce((sum, [, value]) => sum + String(value).length, 0);
      if (weight > maxWeight) break;
      token.children &&= affordable(token.children);
      kept.push(alignByAttribute(token));
    }
    return kept;
  }

  const html = parser.renderer.render(affordable(parser.parse(markdown, {})), parser.options, {});
  return { html, cut: weight > maxWeight };
}

/** A table cell's alignment comes as a style, which the sanitiser would drop. */
function alignByAttribute(token: Token): Token {
  const style = token.attrGet("style");
  if (style) token.attrs = [["align", String(style).replace("text-align:", "")]];
  return token;
}
