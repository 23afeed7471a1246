import { htmlEscape } from "escape-goat";
import { z } from "zod";
import { SECOND } from "@/lib/platform/clock";
import { alertOf, briefOf } from "../alert";
import { defineHook } from "../hook";
import { fit, type Markup, type Part } from "../message";
import { botCall, botToken, errorBody } from "./api";
import { findChats } from "./find-chats";

const CHAT = "Enter a chat's id, such as -1001234567890, or a public channel's @name.";

const fields = z
  .object({
    token: botToken.meta({ title: "Bot token", example: "123456:XXXXXXXXXXXXXXXXXXXXXXXX" }),
    chat: z
      .string(CHAT)
      .trim()
      .regex(/^(-?\d{1,16}|@\w{4,32})$/, CHAT)
      .meta({
        title: "Chat",
        description: "Its id, or a public channel's @name.",
        example: "-1001234567890",
      }),
    topic: z
      .string()
      .regex(/^[1-9]\d{0,9}$/, "Enter the number at the end of the topic's link.")
      .optional()
      .meta({
        title: "Topic",
        description: "In a group with topics, the number at the end of the topic's link.",
      }),
  })
  .meta({
    title: "Telegram",
    description:
      "Send /newbot to @BotFather for a bot of your own. Then send your bot /start, or add it to a group.",
  });

// Telegram makes a mention of any @name outside a link or code.
const text = (plain: string) => htmlEscape(plain).replace(/@(?=\w)/g, "@\u200b");

const markup: Markup = {
  text,
  link: (label, url) => `<a href="${htmlEscape(url)}">${htmlEscape(label)}</a>`,
  bold: (plain) => `<b>${text(plain)}</b>`,
  code: (plain) => `<code>${htmlEscape(plain)}</code>`,
};

const messageOf = (parts: Part[]) => ({
  text: fit(parts, { markup, limit: 4096 }),
  parse_mode: "HTML",
  link_preview_options: { is_disabled: true },
});

const NO_CHAT =
  /chat not found|thread not found|not enough rights|need administrator rights|TOPIC_(CLOSED|DELETED)/i;

export const telegram = defineHook({
  id: "telegram",
  service: "Telegram",
  form: {
    fields,
    secret: (values) => values,
    lookUp: { field: "chat", action: "Find my chats", run: findChats },
  },
  identify: ({ token, chat, topic = "" }) => ({
    target: `${token} ${chat.toLowerCase()} ${topic}`,
    lane: token,
    label: `Telegram chat ${chat}`,
  }),
  // A group takes 20 a minute, and a bot may send 30 a second.
  limits: { target: { count: 4, per: 16 * SECOND }, lane: { count: 4, per: SECOND / 6 } },
  projectsPerMessage: 15,
  render: (content, site) => ({
    full: messageOf(alertOf(content, site)),
    lean: messageOf(briefOf(content, site)),
  }),
  request: (body, { token, chat, topic }) =>
    botCall(token, "sendMessage", { ...body, chat_id: chat, message_thread_id: topic && Number(topic) }),
  read({ status, json }, secret) {
    const { description = "", parameters: { retry_after, migrate_to_chat_id } = {} } = errorBody.parse(json);
    return {
      cause: description,
      gone:
        (status === 401 && "The bot's token was revoked.") ||
        ((/^Forbidden/.test(description) || NO_CHAT.test(description)) &&
          "The bot cannot post in this chat."),
      retryAfter: retry_after && retry_after * SECOND,
      // A group gets a new id when it becomes a supergroup.
      movedTo: migrate_to_chat_id ? { ...secret, chat: String(migrate_to_chat_id) } : undefined,
    };
  },
});
