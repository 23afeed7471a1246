import { withinBytes } from "../hook";
import { EMPHASIS, fit, type Markup, type Part } from "../message";

// `<at>` opens a mention and `{{` a function of the card, and neither has an escape.
const inert = (plain: string) => plain.replace(/<|\{(?=\{)/g, "$&\u200b");
const text = (plain: string) => inert(plain.replace(/[\\[\]]/g, "\\$&").replace(EMPHASIS, "\\$&"));

const markup: Markup = {
  text,
  link: (label, url) => `[${text(label)}](${url.replaceAll("{", "%7B")})`,
  bold: (plain) => `**${text(plain)}**`,
  // A card has no inline code.
  code: text,
};

/** Teams takes about 28 KB, and counts two bytes for a character. */
const MAX_BYTES = 13_000;

const textBlock = (line: string) => ({ type: "TextBlock", text: line, wrap: true, spacing: "Small" });

export const cardOf = (parts: Part[]) =>
  withinBytes(MAX_BYTES, (limit) => ({
    type: "message",
    attachments: [
      {
        contentType: "application/vnd.microsoft.card.adaptive",
        content: {
          type: "AdaptiveCard",
          version: "1.4",
          msteams: { width: "Full" },
          body: fit(parts, { markup, limit }).split("\n").map(textBlock),
        },
      },
    ],
  }));
