import type { ChatMessage } from "../chat";

export type Permission = "view" | "send" | "react" | "threads";

interface DiscordChannel {
  id: string;
  name: string;
  /** 0 is text, 4 a category, 10 to 12 a thread, 15 a forum. */
  type: number;
  /** For a thread. */
  locked?: boolean;
  /** What the bot may not do here. */
  denied: Permission[];
  messages: ChatMessage[];
}

// Beyond what a number holds exactly.
let lastId = 10n ** 18n;
export const snowflake = () => String(++lastId);

export type DiscordGuild = ReturnType<typeof createGuild>;

export function createGuild(name: string) {
  const channels: DiscordChannel[] = [];
  return {
    id: snowflake(),
    name,
    hasBot: true,
    channels,
    addChannel(name: string, given: Partial<DiscordChannel> = {}) {
      channels.push({ id: snowflake(), name, type: 0, denied: [], messages: [], ...given });
      return channels.at(-1)!;
    },
    deleteChannel: (channel: DiscordChannel) => void channels.splice(channels.indexOf(channel), 1),
  };
}
