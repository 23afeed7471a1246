import { SLACK_SCOPES } from "@/lib/channels";
import { VERBS } from "@/lib/chat/commands/parse";
import { slackCallbackUrl } from "@/lib/chat/installs/install-slack";
import { config } from "@/lib/platform/config";

const ROUTES = { track: "npmtrack", untrack: "npmuntrack", list: "list", link: "link", help: "help" };

/** What Slack makes the app from. It needs no setting but BASE_URL, and holds no secret. */
export function slackManifest() {
  const at = (route: string) => `${config().BASE_URL}/slack/${route}`;
  return {
    display_information: {
      name: "Shipbell",
      description: "Posts new releases of the packages that you depend on.",
    },
    features: {
      bot_user: { display_name: "Shipbell" },
      app_home: { home_tab_enabled: true, messages_tab_enabled: true, messages_tab_read_only_enabled: false },
      slash_commands: Object.entries(VERBS).map(([verb, { takes, does }]) => ({
        command: `/npm${verb}`,
        url: at(ROUTES[verb as keyof typeof VERBS]),
        description: does,
        usage_hint: takes || undefined,
        // So that a channel comes with its id.
        should_escape: true,
      })),
    },
    oauth_config: { redirect_urls: [slackCallbackUrl()], scopes: { bot: SLACK_SCOPES } },
    settings: {
      event_subscriptions: {
        request_url: at("events"),
        bot_events: ["app_home_opened", "app_uninstalled", "tokens_revoked"],
      },
      interactivity: { is_enabled: true, request_url: at("interactions") },
      org_deploy_enabled: false,
      socket_mode_enabled: false,
      token_rotation_enabled: false,
    },
  };
}
