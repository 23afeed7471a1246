import { apprise } from "./apprise";
import type { Channel } from "./channel";
import { discord } from "./discord";
import { discordWebhook } from "./discord-webhook";
import { email } from "./email";
import { ntfy } from "./ntfy";
import { slack } from "./slack";
import { slackWebhook } from "./slack-webhook";
import { teams } from "./teams";
import { telegram } from "./telegram";
import { webhook } from "./webhook";

export const channels: Channel[] = [
  email,
  slack,
  discord,
  slackWebhook,
  discordWebhook,
  teams,
  telegram,
  ntfy,
  apprise,
  webhook,
];

export const findChannel = (id: string) => channels.find((channel) => channel.id === id);

// For the local mailbox, which is a transport of mail that needs the database.
export { mailsOf, sender, type Mail, type MailTemplate } from "./email/mail";

// For `shipbell doctor`.
export { verifySmtp } from "./email/smtp";

// For the bots, which also install, and answer commands.
export { callDiscord } from "./discord/api";
export { DISCORD_TEXT_CHANNELS, discordServerName } from "./discord/bot";
export { SLACK_REMOVED, SLACK_SCOPES, slackApi, slackFailure, type SlackSecret } from "./slack/api";
