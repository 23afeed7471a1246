import { registerDiscordCommands } from "@/lib/bots/discord-setup";

export const POST = registerDiscordCommands;
