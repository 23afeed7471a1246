import { discordEvents } from "@/lib/bots/discord-interactions";

export const POST = discordEvents;
