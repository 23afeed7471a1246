import { z } from "zod";
import { SECOND } from "@/lib/platform/clock";
import { addressField, byAddress } from "../address-field";
import { alertOf, briefOf } from "../alert";
import { defineHook } from "../hook";
import { fit } from "../message";
import { slackMessage, slackRoom } from "../slack-markup";

const fields = z
  .object({
    url: addressField({
      host: /^https:\/\/hooks\.slack(-gov)?\.com$/,
      path: /^\/services\/./,
      expected: "Paste an address that begins with https://hooks.slack.com/services/.",
    }).meta({ title: "Webhook URL", example: "https://hooks.slack.com/services/T000/B000/XXXX" }),
  })
  .meta({
    title: "Slack",
    description: "At api.slack.com/apps, open an app, turn on Incoming Webhooks, and add one for a channel.",
  });

export const slackWebhook = defineHook({
  id: "slack-webhook",
  service: "Slack",
  form: { fields, secret: ({ url }) => ({ url: url.href }) },
  identify: ({ url }) => byAddress(url, () => "Slack webhook"),
  limits: { target: { count: 2, per: 2.1 * SECOND }, lane: { count: 50, per: SECOND } },
  projectsPerMessage: 15,
  render: (content, site) => ({
    full: slackMessage(fit(alertOf(content, site), slackRoom)),
    lean: slackMessage(fit(briefOf(content, site), slackRoom)),
  }),
  request: (body, { url }) => ({ url, body }),
  read: ({ status, text }) => ({
    cause: /^[a-z_]+$/.exec(text)?.[0],
    gone:
      (text === "channel_is_archived" && "The channel is archived.") ||
      (status === 403 && /^[a-z_]+$/.test(text) && "The webhook was revoked, or may not post there."),
  }),
});
