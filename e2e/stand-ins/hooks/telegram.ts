import type { Service } from "./service";

const BOT_TOKEN = "123456:ABC-DEF1234ghIkl-zyx57W2v1u123ew11";

const failed = (status: number, description: string, parameters?: object) => ({
  status,
  body: { ok: false, error_code: status, description, parameters },
});

const ELEMENT = /<(b|i|code)>([^<>]*)<\/\1>|<a href="[^"<>]*">([^<>]*)<\/a>/g;

export const telegram: Service = {
  path: /^\/bot/,
  fields: (_, { id }) => ({ token: BOT_TOKEN, chat: `-${id}` }),
  limited(ms) {
    const retry_after = Math.ceil(ms / 1000);
    return failed(429, `Too Many Requests: retry after ${retry_after}`, { retry_after });
  },
  answer({ url, json, find, take, keep }) {
    const [, token, method] = url.pathname.split("/");
    if (token !== `bot${BOT_TOKEN}`) return failed(401, "Unauthorized");
    if (method === "getUpdates") {
      const newest = find(() => true);
      const chat = newest && { id: -newest.id, type: "group", title: "Releases" };
      return {
        status: 200,
        body: { ok: true, result: chat ? [{ update_id: 1, my_chat_member: { chat } }] : [] },
      };
    }

    const room = find(({ id }) => `-${id}` === String(json.chat_id));
    if (!room) return failed(400, "Bad Request: chat not found");
    if (room.deleted) return failed(403, "Forbidden: bot was kicked from the group chat");
    if (room.migratedTo) {
      const description = "Bad Request: group chat was upgraded to a supergroup chat";
      return failed(400, description, { migrate_to_chat_id: -room.migratedTo.id });
    }
    const isHtml = json.parse_mode === "HTML";
    const shown: string = isHtml ? json.text.replace(ELEMENT, "$2$3") : json.text;
    if (isHtml && shown.includes("<")) return failed(400, "Bad Request: can't parse entities");
    if (shown.replace(/&#?\w+;/g, "&").length > 4096) return failed(400, "Bad Request: message is too long");
    const wait = take(token, 30, 1000) || take(room.id, 20, 60_000);
    if (wait) return this.limited(wait);
    keep(
      room,
      json.text,
      json.text
        .replace(ELEMENT, (_: string, tag: string, inner: string) => (tag === "b" ? inner : ""))
        .match(/(?<!\w)@\w{5,}/g) ?? [],
    );
    return { status: 200, body: { ok: true, result: { message_id: room.messages.length } } };
  },
};
