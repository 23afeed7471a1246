import { z } from "zod";
import { SECOND } from "@/lib/platform/clock";
import { addressField } from "../address-field";
import { alertOf, briefOf } from "../alert";
import { discordError, discordHeaders, discordMessage, discordRoom } from "../discord-markup";
import { defineHook } from "../hook";
import { fit } from "../message";

const fields = z
  .object({
    url: addressField({
      host: /^https:\/\/((canary|ptb)\.)?discord(app)?\.com$/,
      path: /^\/api(\/v\d+)?\/webhooks\/\d+\/[\w-]+(\?|$)/,
      expected: "Paste an address that begins with https://discord.com/api/webhooks/.",
    }).meta({
      title: "Webhook URL",
      description: "For a thread or a forum's post, add ?thread_id= and its id.",
      example: "https://discord.com/api/webhooks/1234/XXXX",
    }),
  })
  .meta({
    title: "Discord",
    description: "In the channel's settings, choose Integrations, then Webhooks, and copy a new one's URL.",
  });

const GONE: Record<number, string | undefined> = {
  10003: "The channel or thread was deleted.",
  10015: "The webhook was deleted.",
  50027: "The webhook's token is no longer valid.",
  160005: "The thread is locked.",
  220001: "A forum needs ?thread_id= in the webhook's URL.",
};

export const discordWebhook = defineHook({
  id: "discord-webhook",
  service: "Discord",
  form: {
    fields,
    secret({ url }) {
      // Without it, Discord answers before it knows whether the message was taken.
      url.searchParams.set("wait", "true");
      return { url: url.href };
    },
  },
  identify: ({ url }) => ({
    target: url.slice(url.indexOf("/webhooks/")),
    // Discord's hosts share one limit of 50 a second for the sender's address.
    lane: new URL(url).host.replace(/.*discord(app)?\.com$/, "discord.com"),
    label: "Discord webhook",
  }),
  limits: { target: { count: 4, per: 10 * SECOND }, lane: { count: 8, per: SECOND / 5 } },
  projectsPerMessage: 8,
  render: (content, site) => ({
    full: discordMessage(fit(alertOf(content, site), discordRoom)),
    lean: discordMessage(fit(briefOf(content, site), discordRoom)),
  }),
  request: (body, { url }) => ({ url, body, headers: discordHeaders() }),
  read({ json }) {
    const { code = 0, message, retry_after } = discordError.parse(json);
    return { cause: message, gone: GONE[code], retryAfter: retry_after && retry_after * SECOND };
  },
});
