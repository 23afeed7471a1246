import { SECOND } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { alertOf } from "../alert";
import type { Channel, MessageResult, Transport } from "../channel";
import { fit } from "../message";
import { amender } from "./amender";
import { SLACK_REMOVED, slackApi, slackFailure } from "./api";
import { bot } from "./bot";
import { slackMessage, slackRoom } from "../slack-markup";

async function post(channel: string, secret: unknown, text: string): Promise<MessageResult> {
  if (!secret) return { kind: "gone", install: true, reason: SLACK_REMOVED };
  try {
    const api = await slackApi(secret);
    const posted = await api.chat.postMessage({ channel, ...slackMessage(text) });
    // A message to a person lands in a channel with an id of its own, which an edit must name.
    return { kind: "sent", providerId: `${posted.channel ?? channel}:${posted.ts}` };
  } catch (thrown) {
    return slackFailure(thrown);
  }
}

// Slack's limits and tokens are each workspace's own, so no answer pauses the whole transport.
const transport: Transport<string> = {
  id: "slack",
  batchSize: 1,
  concurrency: 16,
  requestsPerSecond: Infinity,
  deduplicatesFor: 0,
  async send({ templates, messages }) {
    const { to, secret, template } = messages[0]!;
    return { kind: "answered", results: [await post(to, secret, templates[template]!)] };
  },
};

export const slack: Channel<string> = {
  id: "slack",
  chat: { projectsPerMessage: 15, spacing: 1.1 * SECOND },
  amender,
  bot,
  render: async (content, site) => fit(alertOf(content, site, { threads: true }), slackRoom),
  transport: () => (config().SLACK_CLIENT_ID ? transport : null),
  needs: "SLACK_CLIENT_ID, SLACK_CLIENT_SECRET and SLACK_SIGNING_SECRET",
};
