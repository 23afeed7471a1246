/* eslint-disable @typescript-eslint/no-explicit-any -- It judges whatever it is sent. */
import type { ChatMessage } from "../chat";
import type { Exchange, Reply } from "../http";

/** A chat, a topic or an endpoint. */
export interface Room {
  id: string;
  /** The secret part of its address. */
  token: string;
  messages: ChatMessage[];
  deleted: boolean;
  /** For a Telegram group, the room that it became. */
  migratedTo?: Room;
  /** For a webhook, the secret by which its receiver verifies. */
  signingSecret?: string;
}

export interface Call extends Exchange {
  json: any;
  find(matches: (room: Room) => boolean): Room | undefined;
  /** Counts a use and returns 0, or returns the milliseconds until one is allowed. */
  take(key: string, count: number, per: number): number;
  keep(room: Room, text: string, pinged?: string[]): void;
}

export interface Service {
  /** What its paths begin with. */
  path: RegExp;
  /** What a user types into the form for a room. */
  fields(origin: string, room: Room): Record<string, string>;
  /** Its 429, for a wait in milliseconds. */
  limited(ms: number): Reply;
  answer(call: Call): Reply;
}

export const retryAfter = (ms: number): Reply => ({
  status: 429,
  headers: { "retry-after": Math.ceil(ms / 1000) },
});
