import type { Bot } from "./bot";
import type { z } from "zod";
import type { Content, Site, Summary } from "./content";

/** One provider request. It is plain JSON, and is stored so that it can be sent again unchanged. */
export interface Parcel<Template = unknown> {
  templates: Template[];
  messages: {
    /** The same each time these deliveries are sent. */
    id: string;
    to: string;
    template: number;
    /** The recipient's own link token. */
    token: string;
    /** What stands in place of PROJECT_FIELD, where the template has it. */
    project?: string;
    /** For a post, the recipient's personal fields. */
    fields?: Record<string, string>;
    /** The destination's credential, where it has one. */
    secret?: unknown;
  }[];
}

export type MessageResult = {
  /** The destination has a new address, to be used from now on. */
  moved?: Pick<Addressed, "target" | "secret">;
} & (
  | { kind: "sent"; providerId: string | null }
  /** This recipient cannot be reached, now or later. */
  | { kind: "failed"; reason: string }
  /** With `retryAfter`, nothing else goes to this destination until then either. */
  | { kind: "deferred"; reason: string; retryAfter?: number; providerId?: string }
  /** The destination, or with `install` the whole Slack workspace or Discord server, takes no more messages. */
  | { kind: "gone"; reason: string; install?: boolean }
);

export type Trouble =
  /** Nothing was sent, and nothing will be until a limit lifts or the operator mends something. */
  | { kind: "refused"; cause: "busy" | "quota" | "setup"; reason: string; retryAfter?: number }
  /** It may or may not have been sent. */
  | { kind: "unknown"; reason: string };

export type Outcome = { requestsPerSecond?: number } &
  /** Where messages go one by one, `brokeOff` is what met the first that has no result. The rest were not tried. */
  (
    | { kind: "answered"; results: MessageResult[]; brokeOff?: Trouble }
    /** Nothing was sent, because of something in the request. */
    | { kind: "rejected"; reason: string }
    | Trouble
  );

export interface Transport<Template = unknown> {
  id: string;
  /** Messages in one request. */
  batchSize: number;
  /** Requests in flight from one process. */
  concurrency: number;
  /** Until a reply says otherwise. */
  requestsPerSecond: number;
  /** How long the provider ignores a repeated key. */
  deduplicatesFor: number;
  /** One that sends its messages one by one awaits `onProgress` between them. */
  send(
    parcel: Parcel<Template>,
    idempotencyKey: string,
    onProgress: (results: MessageResult[]) => Promise<void>,
  ): Promise<Outcome>;
}

/** A message that was sent, by the id that its provider gave it. */
export interface Posted {
  to: string;
  secret?: unknown;
  providerId: string;
}

export type Amended =
  | { kind: "done" }
  /** `limit` names what is spent, where the install's other messages share it. All installs share "global". */
  | { kind: "later"; reason: string; retryAfter?: number; limit?: string }
  /** This change will never be taken. */
  | { kind: "refused"; reason: string };

export type Reaction = "pending" | "ready" | "abandoned";

/** Changes to a message after it was sent. Repeating an edit or a reaction is harmless. */
export interface Amender<Template = unknown> {
  edit(message: Posted, template: Template): Promise<Amended>;
  react(message: Posted, reaction: Reaction, on: boolean): Promise<Amended>;
  /** In the message's thread. `key` is the same for each attempt, for a provider that drops repeats. */
  reply(message: Posted, reply: { key: string; heading: string; summary: Summary }): Promise<Amended>;
}

/** A Destination's columns. Only `secret` holds an address or a token. */
export interface Addressed {
  target: string;
  lane: string;
  label: string;
  secret: unknown;
}

/** How a member adds a destination. The dashboard's dialog and the API are both made from it. */
export interface Form<Fields extends z.ZodObject = z.ZodObject> {
  /** Each field has a `title`, a `description` and an `example`. The object's description says where to get them. */
  fields: Fields;
  read(values: z.output<Fields>): Addressed;
  /** Asks the service what one field could be, given the others. */
  lookUp?: {
    field: string;
    action: string;
    run(input: unknown): Promise<{ value: string; label: string }[]>;
  };
  /** Gives the destination a new signing secret, which is `shown` once. */
  renew?(secret: unknown): { secret: unknown; shown: string };
}

/** `count` messages at once, which come back evenly over `per` milliseconds. */
interface Rate {
  count: number;
  per: number;
}

export interface Limits {
  /** For one target, in however many workspaces it is a destination. */
  target: Rate;
  lane: Rate;
}

export interface Channel<Template = unknown> {
  id: string;
  /** For a chat, where all that is due together goes as one message. Mail has one for each project. */
  chat?: {
    /** News of more projects than this goes as one summary. */
    projectsPerMessage: number;
    /** The least time between two messages to one destination. */
    spacing: number;
    /** A message that is tried again takes no newer news along, so that its id keeps its meaning. */
    retriesApart?: boolean;
    /** A program reads it, so nothing is summarised: news of further projects goes in the next message. */
    complete?: boolean;
  };
  form?: Form;
  limits?: Limits;
  amender?: Amender<Template>;
  bot?: Bot;
  /** Called once for each distinct content, however many receive it. */
  render(content: Content, site: Site): Promise<Template>;
  /** Null while none is configured. */
  transport(): Transport<Template> | null;
  /** The settings that give it a transport, where it needs any. */
  needs?: string;
}
