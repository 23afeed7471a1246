import type { WebAPICallError } from "@slack/web-api";
import { SECOND } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";

/** What an install keeps, encrypted. */
export interface SlackSecret {
  token: string;
  grantedAt: number;
}

export const SLACK_SCOPES = [
  "commands",
  "chat:write",
  "reactions:write",
  "channels:read",
  "channels:join",
  "groups:read",
  "users:read",
  // Only so that Slack asks for a default channel at install.
  "incoming-webhook",
];

/** The client neither retries nor waits, as the ledger and the jobs do both. */
export async function slackApi(secret?: unknown) {
  const { LogLevel, WebClient } = await import("./sdk");
  return new WebClient((secret as SlackSecret | undefined)?.token, {
    slackApiUrl: `${config().SLACK_API_URL}/`,
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
    timeout: 10 * SECOND,
    logLevel: LogLevel.ERROR,
  });
}

export const SLACK_REMOVED = "The app was removed from this Slack workspace. Install it again to resume.";

const INSTALL_ERRORS: Record<string, string | undefined> = {
  account_inactive: SLACK_REMOVED,
  token_revoked: SLACK_REMOVED,
  token_expired: SLACK_REMOVED,
  invalid_auth: SLACK_REMOVED,
  not_authed: SLACK_REMOVED,
  missing_scope: "The app lacks a permission in this Slack workspace. Install it again to resume.",
};

const CHANNEL_ERRORS: Record<string, string | undefined> = {
  channel_not_found: "The Slack channel was deleted, or the bot was removed from it.",
  not_in_channel: "The bot was removed from the Slack channel. Invite it again.",
  is_archived: "The Slack channel is archived.",
  restricted_action: "The Slack workspace's settings forbid the bot to post in this channel.",
  restricted_action_read_only_channel: "The Slack channel is read-only.",
  restricted_action_thread_only_channel: "The Slack channel takes messages only in threads.",
};

const PASSING =
  /^(rate_?limited|service_unavailable|(fatal|internal)_error|request_timeout|team_added_to_org|org_login_required|message_limit_exceeded)$/;

type SlackFailure = { error?: string; reason: string } & (
  { kind: "gone"; install: boolean } | { kind: "deferred"; retryAfter?: number } | { kind: "failed" }
);

/** What a call's error means. `error` is Slack's own name for it. */
export function slackFailure(thrown: unknown): SlackFailure {
  const failure = thrown as WebAPICallError;
  if (failure.code === "slack_webapi_rate_limited_error")
    return { kind: "deferred", reason: "Slack asked for a wait.", retryAfter: failure.retryAfter * SECOND };
  if (failure.code !== "slack_webapi_platform_error")
    return { kind: "deferred", reason: `Slack gave no usable answer. ${failure.message}` };

  const { error } = failure.data;
  const gone = INSTALL_ERRORS[error] ?? CHANNEL_ERRORS[error];
  if (gone) return { kind: "gone", error, reason: gone, install: error in INSTALL_ERRORS };
  // The client reports a body that it cannot parse as the error itself.
  if (!/^\w+$/.test(error ?? "")) return { kind: "deferred", reason: "Slack's answer could not be read." };
  return { kind: PASSING.test(error) ? "deferred" : "failed", error, reason: `Slack answered ${error}.` };
}
