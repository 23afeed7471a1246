import { MINUTE, SECOND } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { alertOf } from "../alert";
import type { Channel, MessageResult, Outcome, Transport } from "../channel";
import { fit } from "../message";
import { amender } from "./amender";
import { bot } from "./bot";
import { discordRoom } from "../discord-markup";
import { postOnce } from "./post";

const answered = (result: MessageResult): Outcome => ({ kind: "answered", results: [result] });

const transport: Transport<string> = {
  id: "discord",
  batchSize: 1,
  concurrency: 16,
  // Of the bot's 50, some are left for edits and commands.
  requestsPerSecond: 40,
  deduplicatesFor: 2 * MINUTE,

  async send({ templates, messages }) {
    const { id, to, template } = messages[0]!;
    const answer = await postOnce(to, id, templates[template]!);
    if (answer.kind === "ok") return answered({ kind: "sent", providerId: answer.body.id });
    const { reason } = answer;
    if (answer.kind === "unknown") return { kind: "unknown", reason };
    if (answer.kind === "setup") return { kind: "refused", cause: "setup", reason };
    if (answer.kind !== "limited") return answered(answer);
    const { retryAfter } = answer;
    return answer.global
      ? { kind: "refused", cause: "busy", reason, retryAfter }
      : answered({ kind: "deferred", reason, retryAfter, providerId: id });
  },
};

export const discord: Channel<string> = {
  id: "discord",
  chat: { projectsPerMessage: 8, spacing: 1.1 * SECOND, retriesApart: true },
  amender,
  bot,
  render: async (content, site) => fit(alertOf(content, site, { threads: true }), discordRoom),
  transport: () => (config().DISCORD_BOT_TOKEN ? transport : null),
  needs: "DISCORD_APPLICATION_ID, DISCORD_PUBLIC_KEY and DISCORD_BOT_TOKEN",
};
