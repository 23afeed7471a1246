import type { WebClient } from "@slack/web-api";
import { AppError, invalidField } from "@/lib/errors";
import { MINUTE, SECOND } from "@/lib/platform/clock";
import { config, isLoopback } from "@/lib/platform/config";
import { MEGABYTE, request } from "@/lib/platform/http";
import type { Bot, ChannelName } from "../bot";
import { slackApi, slackFailure } from "./api";
import { slackMessage, slackRoom } from "../slack-markup";

/** As many as Slack gives in a minute. */
const MOST_PAGES = 20;

async function findByName(api: WebClient, name: string) {
  const query = { types: "public_channel,private_channel", exclude_archived: true, limit: 1000 };
  let cursor: string | undefined;
  for (let page = 0; page < MOST_PAGES; page++) {
    const { channels, response_metadata } = await api.conversations.list({ ...query, cursor });
    const found = channels?.find((channel) => channel.name === name.toLowerCase());
    cursor = response_metadata?.next_cursor;
    if (found || !cursor) return found;
  }
}

const PRIVATE = "method_not_supported_for_channel_type";

/** A token reaches only its own team's channels, so a refusal that says nothing of this one is left to the first post. */
function unlessBarred(thrown: unknown) {
  const { kind, error } = slackFailure(thrown);
  if (kind !== "failed" || error === PRIVATE) throw thrown;
  return undefined;
}

async function findById(api: WebClient, id: string, name = id) {
  const info = await api.conversations.info({ channel: id }).catch(unlessBarred);
  return { id, name, ...info?.channel };
}

async function join(api: WebClient, asked: ChannelName) {
  const channel = await ("id" in asked ? findById(api, asked.id, asked.label) : findByName(api, asked.name));
  if (
    !channel?.id ||
    channel.is_archived ||
    channel.is_im ||
    (channel.is_private && channel.is_member === false)
  )
    return null;
  if (!channel.is_member && !channel.is_private)
    await api.conversations.join({ channel: channel.id }).catch(unlessBarred);
  return { target: channel.id, label: `#${channel.name}` };
}

function siteOf(address: string) {
  const host = URL.parse(address)?.hostname.replace(/^hooks\./, "");
  return host && isLoopback(host) ? "localhost" : host;
}

/** Slack's own, or the host that stands for its API here, as GovSlack's does. */
export const isSlacksUrl = (address: string) =>
  ["slack.com", siteOf(config().SLACK_API_URL)].includes(siteOf(address));

export const bot: Bot = {
  title: "Slack",
  settings: ["SLACK_CLIENT_ID", "SLACK_CLIENT_SECRET", "SLACK_SIGNING_SECRET"],
  room: slackRoom,
  answers: { most: 5, within: 30 * MINUTE },

  async enter({ secret }, asked) {
    const entered = await join(await slackApi(secret), asked).catch((thrown: unknown) => {
      const failure = slackFailure(thrown);
      if (failure.kind === "deferred")
        throw new AppError("upstream_unavailable", { message: `${failure.reason} Try again in a minute.` });
      if (failure.kind === "failed" ? failure.error !== PRIVATE : failure.install)
        throw invalidField("channel", failure.reason);
    });
    if (entered) return entered;
    throw invalidField(
      "channel",
      `${"name" in asked ? `#${asked.name}` : "That channel"} was not found, or is archived. ` +
        "If it is private, first invite the bot to it with /invite.",
    );
  },

  async answer(responseUrl, text) {
    if (!isSlacksUrl(responseUrl)) return;
    const { status } = await request(responseUrl, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ response_type: "ephemeral", ...slackMessage(text) }),
      timeout: 10 * SECOND,
      maxBytes: MEGABYTE,
    });
    if (status === 429 || status >= 500) throw new Error(`Slack answered ${status}.`);
  },
};
