// The incoming webhooks of Slack, Discord and Teams.
import { read, Refusal, unlessNamed } from "../discord/rest";
import { pingedBy } from "../slack/blocks";
import { retryAfter, type Service } from "./service";

/** Slack answers in plain text. */
const plain = (status: number, text: string) => ({ status, json: text });

export const slackWebhook: Service = {
  path: /^\/services\//,
  fields: (origin, { id, token }) => ({ url: `${origin}/services/T1/B${id}/${token}` }),
  limited: (ms) => ({ ...retryAfter(ms), json: "rate_limited" }),
  answer({ url, json, find, take, keep }) {
    const room = find(({ token }) => url.pathname.endsWith(token));
    if (!room) return plain(403, "invalid_token");
    if (room.deleted) return plain(404, "no_service");
    if (!json?.text) return plain(400, json ? "no_text" : "invalid_payload");
    const wait = take(room.id, 3, 3000);
    if (wait) return this.limited(wait);
    keep(room, json.text.slice(0, 40_000), pingedBy(json.text, !!json.link_names));
    return plain(200, "ok");
  },
};

export const discordWebhook: Service = {
  path: /^\/api\/webhooks\//,
  fields: (origin, { id, token }) => ({ url: `${origin}/api/webhooks/${id}/${token}` }),
  limited: (ms) => ({
    ...retryAfter(ms),
    body: { message: "You are being rate limited.", retry_after: ms / 1000 },
  }),
  answer({ url, headers, json, find, take, keep }) {
    const blocked = unlessNamed(headers["user-agent"]);
    if (blocked) return blocked;
    const room = find(({ id }) => url.pathname.includes(`/${id}/`));
    if (!room || room.deleted) return { status: 404, body: { code: 10015, message: "Unknown Webhook" } };
    if (!url.pathname.endsWith(room.token))
      return { status: 401, body: { code: 50027, message: "Invalid Webhook Token" } };
    const wait =
      take("discord", 50, 1000) || take(room.id, 5, 2000) || take(`${room.id} channel`, 30, 60_000);
    if (wait) return this.limited(wait);
    try {
      keep(room, ...read(json));
    } catch (error) {
      if (error instanceof Refusal) return error.reply;
      throw error;
    }
    return url.searchParams.get("wait") === "true" ? { status: 200, body: { id: room.id } } : { status: 204 };
  },
};

const flowError = (status: number, code: string) => ({ status, body: { error: { code, message: "…" } } });

export const teams: Service = {
  path: /^\/workflows\//,
  fields: (origin, { id, token }) => ({
    url: `${origin}/workflows/${id}/triggers/manual/paths/invoke?sig=${token}`,
  }),
  limited: (ms) => ({ ...flowError(429, "WorkflowRequestsThrottled"), ...retryAfter(ms) }),
  answer({ url, body, json, find, keep }) {
    const room = find(({ token }) => url.searchParams.get("sig") === token);
    if (!room) return flowError(401, "AuthorizationFailed");
    if (room.deleted) return flowError(400, "WorkflowTriggerIsNotEnabled");
    const { contentType, content } = json?.attachments?.[0] ?? {};
    const isCard =
      contentType === "application/vnd.microsoft.card.adaptive" && content?.type === "AdaptiveCard";
    // The flow runs after the answer, so a card that Teams cannot post is lost in silence.
    if (isCard && body.length * 2 <= 28_000) {
      const text = content.body.map((block: { text: string }) => block.text).join("\n");
      keep(room, text, text.match(/<at>.*?<\/at>/g) ?? []);
    }
    return { status: 202 };
  },
};
