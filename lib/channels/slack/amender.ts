import type { WebClient } from "@slack/web-api";
import type { Amended, Amender, Posted } from "../channel";
import { fit, summaryPart } from "../message";
import { slackApi, slackFailure } from "./api";
import { slackMessage, slackRoom } from "../slack-markup";

const EMOJI = { pending: "hourglass_flowing_sand", ready: "memo", abandoned: "warning" };
const HARMLESS = ["already_reacted", "no_reaction"];

async function amend(
  { secret, providerId }: Posted,
  method: string,
  change: (api: WebClient, channel: string, ts: string) => Promise<unknown>,
): Promise<Amended> {
  const [channel, ts] = providerId.split(":") as [string, string];
  try {
    await change(await slackApi(secret), channel, ts);
    return { kind: "done" };
  } catch (thrown) {
    const failure = slackFailure(thrown);
    if (HARMLESS.includes(failure.error ?? "")) return { kind: "done" };
    if (failure.kind !== "deferred") return { kind: "refused", reason: failure.reason };
    // Posts are limited by channel, and the other methods each by Slack workspace.
    const limit = failure.retryAfter && method !== "chat.postMessage" ? method : undefined;
    return { kind: "later", reason: failure.reason, retryAfter: failure.retryAfter, limit };
  }
}

export const amender: Amender<string> = {
  edit: (message, text) =>
    amend(message, "chat.update", (api, channel, ts) =>
      api.chat.update({ channel, ts, text, parse: "none", link_names: false }),
    ),
  react: (message, reaction, on) =>
    amend(message, on ? "reactions.add" : "reactions.remove", (api, channel, timestamp) =>
      api.reactions[on ? "add" : "remove"]({ channel, timestamp, name: EMOJI[reaction] }),
    ),
  reply: (message, { heading, summary }) =>
    amend(message, "chat.postMessage", (api, channel, thread_ts) =>
      api.chat.postMessage({
        channel,
        thread_ts,
        ...slackMessage(fit([summaryPart(summary, heading)], slackRoom)),
      }),
    ),
};
