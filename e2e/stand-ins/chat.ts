// What the stand-ins for Slack and Discord share.

export interface ChatMessage {
  id: string;
  /** As it reads now. */
  text: string;
  /** What it read before each edit. */
  edits: string[];
  reactions: string[];
  thread: ChatMessage[];
  /** Who was notified, by the post or by an edit. */
  pinged: string[];
  at: number;
}

export const newMessage = (id: string, text: string, pinged: string[]): ChatMessage => ({
  id,
  text,
  pinged,
  edits: [],
  reactions: [],
  thread: [],
  at: Date.now(),
});

export function editMessage(message: ChatMessage, text: string, pinged: string[]) {
  message.edits.push(message.text);
  message.pinged.push(...pinged);
  message.text = text;
}

/** Sliding windows over `Date.now()`. */
export function createRates() {
  const uses = new Map<string, number[]>();
  return {
    /** Counts a use and returns 0, or returns the milliseconds until one is allowed. */
    take(key: string, count: number, per: number) {
      const recent = (uses.get(key) ?? []).filter((at) => at > Date.now() - per);
      if (recent.length >= count) return recent[0]! + per - Date.now();
      uses.set(key, [...recent, Date.now()]);
      return 0;
    },
    clear: () => uses.clear(),
  };
}
