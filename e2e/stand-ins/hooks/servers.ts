// What people run themselves: ntfy, an Apprise API server, and a receiver of Standard Webhooks.
import { createHmac } from "node:crypto";
import { retryAfter, type Service } from "./service";

const ntfyError = (code: number, error: string) => {
  const http = Math.floor(code / 100);
  return { status: http, body: { code, http, error } };
};

const TOO_MANY = ntfyError(42901, "limit reached: too many requests");

export const ntfy: Service = {
  path: /^\/ntfy\//,
  fields: (origin, { token }) => ({ url: `${origin}/ntfy/${token}` }),
  // Only a proxy in front of it names a wait.
  limited: (ms) => ({ ...TOO_MANY, ...retryAfter(ms) }),
  answer({ url, body, json, find, take, keep }) {
    const room = url.pathname === "/ntfy/" && find(({ token }) => token === json?.topic);
    if (!room) return ntfyError(40009, "invalid request: topic invalid");
    // A topic cannot be deleted, but someone can reserve it.
    if (room.deleted) return ntfyError(40301, "forbidden");
    if (Buffer.byteLength(body) > 8192) return ntfyError(41303, "JSON body too large");
    // 60 at once, and one more every 5 s.
    const wait = take("ntfy 5 s", 61, 5000) || take("ntfy minute", 72, 60_000);
    if (wait) return TOO_MANY;
    keep(room, Buffer.byteLength(json.message) > 4096 ? "You received a file: attachment.txt" : json.message);
    return { status: 200, body: { event: "message", topic: json.topic } };
  },
};

export const apprise: Service = {
  path: /^\/notify\//,
  fields: (origin, { token }) => ({ url: `${origin}/notify/${token}` }),
  limited: retryAfter,
  answer({ url, json, find, keep }) {
    const room = find(({ token }) => url.pathname.endsWith(token));
    if (!room || room.deleted) return { status: 204 };
    if (!json?.body) return { status: 400, body: { error: "Payload lacks minimum requirements" } };
    if (json.tag && json.tag !== "all")
      return { status: 424, body: { error: "Not every notification was sent" } };
    // As the chats behind it would.
    keep(room, json.body, `${json.title} ${json.body}`.match(/@(everyone|here|room)|<[@!][^>]+>/g) ?? []);
    return { status: 200, body: { error: null } };
  },
};

export const webhook: Service = {
  path: /^\/endpoint\//,
  fields: (origin, { token }) => ({ url: `${origin}/endpoint/${token}` }),
  limited: retryAfter,
  answer({ url, headers, body, find, keep }) {
    const room = find(({ token }) => url.pathname.endsWith(token));
    if (!room || room.deleted) return { status: room ? 410 : 404 };
    const { "webhook-id": id, "webhook-timestamp": timestamp, "webhook-signature": signatures } = headers;
    const key = Buffer.from(room.signingSecret?.replace("whsec_", "") ?? "", "base64");
    const expected = `v1,${createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64")}`;
    const isRecent = Math.abs(Date.now() / 1000 - Number(timestamp)) <= 300;
    if (!isRecent || !String(signatures).split(" ").includes(expected)) return { status: 401 };
    keep(room, body);
    return { status: 204 };
  },
};
