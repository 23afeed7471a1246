import { handle, json } from "@/lib/api/handle";
import { slackManifest } from "@/lib/bots/slack-manifest";

export const GET = handle(async () => json(slackManifest()));
