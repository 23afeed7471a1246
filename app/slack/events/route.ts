import { slackEvents } from "@/lib/bots/slack-events";

export const POST = slackEvents;
