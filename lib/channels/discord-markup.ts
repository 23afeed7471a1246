// What Discord's bot and its webhooks share.
import { z } from "zod";
import { config } from "@/lib/platform/config";
import { EMPHASIS, type Markup, type Room } from "./message";

const text = (plain: string) =>
  plain
    .replace(/[\\[\]<|]|^\s*[#>-]/gm, (mark) => `${mark.slice(0, -1)}\\${mark.at(-1)}`)
    .replace(EMPHASIS, "\\$&");

const markup: Markup = {
  text,
  link: (label, url) => (label === url ? `<${url}>` : `[${label}](<${url}>)`),
  bold: (plain) => `**${text(plain)}**`,
  code: (plain) => `\`${plain}\``,
};

export const discordRoom: Room = { markup, limit: 2000 };

/** Discord may block a client that names itself in any other form. */
export const discordHeaders = () => ({ "user-agent": `DiscordBot (${config().BASE_URL}, 1)` });

export const discordError = z
  .object({ code: z.number(), message: z.string(), retry_after: z.number(), global: z.boolean() })
  .partial()
  .catch({});

const SUPPRESS_EMBEDS = 4;

/** Nothing in the text pings or becomes a preview. An edit must say so again. */
export const discordMessage = (content: string) => ({
  content,
  allowed_mentions: { parse: [] },
  flags: SUPPRESS_EMBEDS,
});
