import type { ChatMessage } from "../chat";

export interface SlackChannel {
  id: string;
  name: string;
  isPrivate: boolean;
  /** Whether the bot is in it. */
  joined: boolean;
  archived: boolean;
  messages: ChatMessage[];
}

interface SlackView {
  type: string;
  callback_id?: string;
  private_metadata?: string;
  blocks: object[];
}

let lastId = 1000;
export const nextId = () => ++lastId;

export type SlackTeam = ReturnType<typeof createTeam>;

export function createTeam(name: string, scopes: string[]) {
  const channels: SlackChannel[] = [];
  const id = `T${nextId()}`;
  return {
    id,
    name,
    token: `xoxb-${id}`,
    revoked: false,
    scopes,
    admins: ["UADMIN"],
    channels,
    /** App Home as last published, by user. */
    homes: new Map<string, SlackView>(),
    modals: [] as SlackView[],
    addChannel(name: string, given: Partial<SlackChannel> = {}) {
      const fresh = { isPrivate: false, joined: true, archived: false, messages: [] };
      channels.push({ id: `C${nextId()}`, name, ...fresh, ...given });
      return channels.at(-1)!;
    },
    deleteChannel: (channel: SlackChannel) => void channels.splice(channels.indexOf(channel), 1),
    /** The bot's conversation with a user. */
    dm(userId: string): SlackChannel {
      const id = `D${userId}`;
      return channels.find((each) => each.id === id) ?? this.addChannel(userId, { id, isPrivate: true });
    },
  };
}
