import { slackHelp } from "@/lib/bots/slack-commands";

export const POST = slackHelp;
