import { z } from "zod";
import { parseJson } from "@/lib/api/body";
import { handle, json } from "@/lib/api/handle";
import type { ChatRequest } from "@/lib/chat/request";
import { validate } from "@/lib/errors/validate";
import { SECOND } from "@/lib/platform/clock";
import { defer } from "./defer";
import { slackBody } from "./signed";
import { slackId } from "./slack-commands";

const envelope = z
  .object({
    challenge: z.string(),
    team_id: slackId,
    event_id: z.string(),
    event_time: z.number(),
    event: z
      .object({
        type: z.string(),
        user: slackId.optional().catch(undefined),
        tab: z.string(),
        tokens: z.object({ bot: z.array(z.string()).optional() }),
      })
      .partial(),
  })
  .partial();

function requestIn({ team_id: teamId, event, event_time }: z.output<typeof envelope>): ChatRequest | null {
  if (!teamId || !event) return null;
  // A user's own token may be revoked while the bot's stands.
  if (event.type === "app_uninstalled" || (event.type === "tokens_revoked" && event.tokens?.bot?.length))
    return { type: "removedFromSlack", teamId, at: event_time ? event_time * SECOND : Date.now() };
  if (event.type === "app_home_opened" && event.user && event.tab !== "messages")
    return { type: "home", caller: { channel: "slack", teamId, userId: event.user }, page: 1 };
  return null;
}

export const slackEvents = handle(async ({ request }) => {
  const given = validate(envelope, parseJson(await slackBody(request)));
  if (given.challenge) return json({ challenge: given.challenge });
  const asked = requestIn(given);
  const identity = given.event_id ?? request.headers.get("x-slack-signature");
  if (asked) await defer(`${given.team_id} ${identity}`, asked);
  return json({ ok: true });
});
