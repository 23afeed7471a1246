import { finishSlackInstall } from "@/lib/bots/slack-install";

export const GET = finishSlackInstall;
