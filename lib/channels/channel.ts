import type { Content, Site } from "./content";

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
  }[];
}

export type MessageResult =
  | { kind: "sent"; providerId: string | null }
  /** This recipient cannot be reached, now or later. */
  | { kind: "failed"; reason: string }
  | { kind: "deferred"; reason: string };

export type Outcome = { requestsPerSecond?: number } & (
  | { kind: "answered"; results: MessageResult[] }
  /** Nothing was sent, because of something in the request. */
  | { kind: "rejected"; reason: string }
  /** Nothing was sent, and nothing will be until a limit lifts or the operator mends something. */
  | { kind: "refused"; cause: "busy" | "quota" | "setup"; reason: string; retryAfter?: number }
  /** It may or may not have been sent. */
  | { kind: "unknown"; reason: string }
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
  send(parcel: Parcel<Template>, idempotencyKey: string): Promise<Outcome>;
}

export interface Channel<Template = unknown> {
  id: string;
  /** Called once for each distinct content, however many receive it. */
  render(content: Content, site: Site): Promise<Template>;
  /** Null while none is configured. */
  transport(): Transport<Template> | null;
}
