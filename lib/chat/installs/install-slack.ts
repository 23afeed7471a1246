import { SLACK_SCOPES, slackApi, slackFailure, type SlackSecret } from "@/lib/channels";
import { config } from "@/lib/platform/config";
import { log } from "@/lib/platform/log";
import { encryptJson } from "@/lib/platform/secrets";
import { saveInstall } from "./install";
import { offerLink } from "./link";

export const slackCallbackUrl = () => `${config().BASE_URL}/slack/oauth-callback`;

export function slackAuthorizeUrl(state: string) {
  const query = new URLSearchParams({
    client_id: config().SLACK_CLIENT_ID!,
    scope: SLACK_SCOPES.join(),
    redirect_uri: slackCallbackUrl(),
    state,
  });
  return `https://slack.com/oauth/v2/authorize?${query}`;
}

/** Trades the code for a token, and returns the page to go on to. */
export async function installSlack(code: string) {
  const { SLACK_CLIENT_ID: client_id = "", SLACK_CLIENT_SECRET: client_secret = "" } = config();
  const api = await slackApi();
  const granted = await api.oauth.v2
    .access({ client_id, client_secret, code, redirect_uri: slackCallbackUrl() })
    .catch((thrown: unknown) =>
      log().warn({ reason: slackFailure(thrown).reason }, "A Slack install failed"),
    );
  if (!granted?.access_token || !granted.team?.id) return "/chat/failed";

  const chosen = granted.incoming_webhook?.channel_id;
  const { install, isNew } = await saveInstall("slack", granted.team.id, {
    name: granted.team.name,
    secret: encryptJson({ token: granted.access_token, grantedAt: Date.now() } satisfies SlackSecret),
    // A direct message is nobody else's default.
    defaultTarget: chosen && !chosen.startsWith("D") ? chosen : null,
  });
  // Slack lets any member install an app again, which must not hand them what the team has set up.
  return isNew ? offerLink(install.id) : "/chat/installed";
}
