import { slackInteractions } from "@/lib/bots/slack-interactions";

export const POST = slackInteractions;
