import { startDiscordInstall } from "@/lib/bots/discord-setup";

export const GET = startDiscordInstall;
