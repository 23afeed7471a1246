import { RESTJSONErrorCodes as Code } from "discord-api-types/v10";
import { messageOf } from "@/lib/errors";
import { SECOND } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { MEGABYTE, request } from "@/lib/platform/http";
import { readRetryAfter } from "@/lib/platform/retry-after";
import { discordError, discordHeaders } from "../discord-markup";

const GONE: Record<number, string | undefined> = {
  [Code.UnknownChannel]: "The Discord channel was deleted.",
  [Code.UnknownGuild]: "The bot was removed from the Discord server. Add it again to resume.",
  [Code.MissingAccess]: "The bot was removed from the Discord server, or may not see this channel.",
  [Code.MissingPermissions]: "The bot may not send messages in this Discord channel.",
  [Code.InvalidActionOnArchivedThread]: "The Discord thread is archived.",
  [Code.ThreadLocked]: "The Discord thread is locked.",
};

type DiscordFailure = { code?: number; reason: string } & (
  | { kind: "gone"; install: boolean }
  | { kind: "limited"; retryAfter: number; global: boolean }
  /** The bot's token is wrong, or its address is banned. */
  | { kind: "setup" }
  | { kind: "failed" }
  | { kind: "unknown" }
);

function failureOf(status: number, body: unknown, retryHeader: string | null): DiscordFailure {
  const { code, message, retry_after, global } = discordError.parse(body);
  const reason = `Discord answered ${status}${message ? `: ${message.slice(0, 200)}` : ""}.`;
  if (status === 429) {
    const retryAfter = retry_after ? Math.ceil(retry_after * SECOND) : readRetryAfter(retryHeader) || SECOND;
    // One that names no wait in its body is a ban of our address, whatever the channel.
    return {
      kind: "limited",
      reason: "Discord asked for a wait.",
      retryAfter,
      global: global ?? retry_after === undefined,
    };
  }
  if (status >= 500) return { kind: "unknown", reason };
  const gone = code && GONE[code];
  if (gone) return { kind: "gone", code, reason: gone, install: code === Code.UnknownGuild };
  if (status === 401 || (status === 403 && (!code || code === Code.CloudflareIsBlockingYourRequest)))
    return { kind: "setup", code, reason: `${reason} Check DISCORD_BOT_TOKEN.` };
  return { kind: "failed", code, reason };
}

/** One call as the bot. It never throws. */
export async function callDiscord<Body>(
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE",
  path: string,
  body?: object,
): Promise<{ kind: "ok"; body: Body } | DiscordFailure> {
  const { DISCORD_API_URL, DISCORD_BOT_TOKEN } = config();
  try {
    const { status, text, headers } = await request(DISCORD_API_URL + path, {
      method,
      headers: {
        authorization: `Bot ${DISCORD_BOT_TOKEN}`,
        ...discordHeaders(),
        ...(body && { "content-type": "application/json" }),
      },
      body: body && JSON.stringify(body),
      timeout: 10 * SECOND,
      maxBytes: 4 * MEGABYTE,
    });
    const parsed: unknown = text && /json/.test(headers.get("content-type") ?? "") ? JSON.parse(text) : {};
    return status < 300
      ? { kind: "ok", body: parsed as Body }
      : failureOf(status, parsed, headers.get("retry-after"));
  } catch (error) {
    return { kind: "unknown", reason: `Discord gave no usable answer. ${messageOf(error)}` };
  }
}
