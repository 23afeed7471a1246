import { slackCommand } from "@/lib/bots/slack-commands";

export const POST = slackCommand("link");
