import { EMPHASIS, type Markup, type Room } from "./message";

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

/** Every mention and every labelled link opens with `<`. */
const escape = (text: string) => text.replace(/[&<>]/g, (mark) => ENTITIES[mark]!);

// Slack has no escape for emphasis, but ignores a mark that stands between zero-width spaces.
const text = (plain: string) => escape(plain).replace(EMPHASIS, "\u200b$&\u200b");

const markup: Markup = {
  text,
  link: (label, url) => (label === url ? `<${escape(url)}>` : `<${escape(url)}|${label}>`),
  bold: (plain) => `*${text(plain)}*`,
  code: (plain) => `\`${escape(plain)}\``,
};

/** `chat.update` refuses more, and counts bytes. */
export const slackRoom: Room = { markup, limit: 4000, sizeOf: (text) => Buffer.byteLength(text) };

/** Nothing in the text becomes a mention or a preview. */
export const slackMessage = (text: string) =>
  ({ text, link_names: false, unfurl_links: false, unfurl_media: false }) as const;
