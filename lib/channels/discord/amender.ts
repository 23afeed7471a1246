import { RESTJSONErrorCodes as Code, Routes } from "discord-api-types/v10";
import type { Amended, Amender } from "../channel";
import { fit, summaryPart } from "../message";
import { callDiscord } from "./api";
import { discordMessage, discordRoom } from "../discord-markup";
import { postOnce } from "./post";

const EMOJI = { pending: "⏳", ready: "📝", abandoned: "⚠️" };
const THREAD_NAME_LENGTH = 100;

function amended(answer: Awaited<ReturnType<typeof callDiscord>>): Amended {
  if (answer.kind === "ok") return { kind: "done" };
  const { kind, reason } = answer;
  if (kind === "limited")
    return {
      kind: "later",
      reason,
      retryAfter: answer.retryAfter,
      limit: answer.global ? "global" : undefined,
    };
  return { kind: kind === "gone" || kind === "failed" ? "refused" : "later", reason };
}

export const amender: Amender<string> = {
  edit: async ({ to, providerId }, text) =>
    amended(await callDiscord("PATCH", Routes.channelMessage(to, providerId), discordMessage(text))),

  react: async ({ to, providerId }, reaction, on) =>
    amended(
      await callDiscord(
        on ? "PUT" : "DELETE",
        Routes.channelMessageOwnReaction(to, providerId, EMOJI[reaction]),
      ),
    ),

  async reply({ to, providerId }, { key, heading, summary }) {
    const text = fit([summaryPart(summary, heading)], discordRoom);
    const name = heading.slice(0, THREAD_NAME_LENGTH).toWellFormed();
    const thread = await callDiscord("POST", Routes.threads(to, providerId), { name });
    // A thread has the id of the message that it starts from.
    if (thread.kind === "ok" || thread.code === Code.ThreadAlreadyCreatedForMessage)
      return amended(await postOnce(providerId, key, text));
    if (amended(thread).kind === "later") return amended(thread);
    // Where the bot may not open a thread, or is in one, it answers the message.
    return amended(await postOnce(to, key, text, { message_reference: { message_id: providerId } }));
  },
};
