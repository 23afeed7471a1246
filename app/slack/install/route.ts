import { startSlackInstall } from "@/lib/bots/slack-install";

export const GET = startSlackInstall;
