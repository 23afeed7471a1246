import { z } from "zod";
import { handle, json } from "@/lib/api/handle";
import { helpFor } from "@/lib/chat/commands/answer";
import type { Command } from "@/lib/chat/commands/parse";
import { validate } from "@/lib/errors/validate";
import { defer } from "./defer";
import { slackCommandForm } from "./signed";

export const slackId = z.string().regex(/^\w{1,40}$/);

const slashCommand = z.object({
  team_id: slackId,
  user_id: slackId,
  user_name: z.string().max(100).optional(),
  text: z.string().default(""),
  response_url: z.string().default(""),
});

/** Slack makes a link of `socket.io` and a mention of `@types`. This gives back what was typed. */
const asTyped = (text: string) =>
  text
    .replace(/<@\w+\|([^<>]+)>/g, "@$1")
    .replace(/<(https?:[^<>|]+)(?:\|([^<>]+))?>/g, (_, url: string, label?: string) => label ?? url)
    .replaceAll("&amp;", "&");

const ephemeral = (text: string) => json({ response_type: "ephemeral", text });

export const slackCommand = (verb: Command["verb"]) =>
  handle(async ({ request }) => {
    const given = await slackCommandForm(request);
    if (!given) return new Response(null);
    const form = validate(slashCommand, given);
    // Only a replay has the same signature, as it covers the time and the command's own `response_url`.
    await defer(request.headers.get("x-slack-signature")!, {
      type: "command",
      caller: { channel: "slack", teamId: form.team_id, userId: form.user_id, userName: form.user_name },
      command: { verb, text: asTyped(form.text) },
      replyTo: form.response_url,
    });
    return ephemeral("Working on it…");
  });

export const slackHelp = handle(async ({ request }) =>
  (await slackCommandForm(request)) ? ephemeral(helpFor("slack")) : new Response(null),
);
