import type { Config } from "@/lib/platform/config";
import type { Room } from "./message";

/** A Slack workspace or Discord server, with its install's credential. */
export interface Team {
  teamId: string;
  secret?: unknown;
}

/** `label` serves where the platform does not say. A `signed` id was in a field that the platform itself fills. */
export type ChannelName = { id: string; label?: string; signed?: boolean } | { name: string };

/** What a channel can do beyond sending, where it is a bot that is installed and takes commands. */
export interface Bot {
  title: string;
  /** The settings without any of which it does not work. */
  settings: (keyof Config)[];
  room: Room;
  /** Messages in the answer to one command, and for how long they are taken. */
  answers: { most: number; within: number };
  /** Gets ready to post in one of the team's channels. Otherwise it throws an AppError that says why not. */
  enter(team: Team, channel: ChannelName): Promise<{ target: string; label: string }>;
  /** One message of an answer, for the caller's eyes alone. It throws if another try may help. */
  answer(replyTo: string, text: string, index: number): Promise<void>;
}
