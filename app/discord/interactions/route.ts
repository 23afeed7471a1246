import { discordInteractions } from "@/lib/bots/discord-interactions";

export const POST = discordInteractions;
