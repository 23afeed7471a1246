// What a platform asked of us. It is acknowledged once it is stored, and a Job does the rest.
import { queueJob } from "@/lib/jobs/job";
import { db } from "@/lib/platform/db";
import { encryptJson } from "@/lib/platform/secrets";
import type { Command, Threshold } from "./commands/parse";

export interface Caller {
  channel: "slack" | "discord";
  teamId: string;
  userId: string;
  userName?: string;
  /** Whether they may manage the server, where the platform says so with the command. */
  manages?: boolean;
}

export type HomeAction =
  | { type: "askToTrack"; triggerId: string }
  | { type: "askToMove"; triggerId: string; subscriptionId: number }
  | { type: "track"; command: Command }
  | { type: "threshold"; subscriptionId: number; threshold: Threshold }
  | { type: "move"; subscriptionId: number; channelId: string }
  | { type: "untrack"; subscriptionId: number };

export type ChatRequest =
  | { type: "command"; caller: Caller; command: Command; replyTo: string }
  | { type: "home"; caller: Caller; page: number; action?: HomeAction }
  | { type: "removedFromSlack"; teamId: string; at: number }
  | { type: "addedToDiscord"; teamId: string };

export interface Progress {
  request: ChatRequest;
  askedAt: number;
  /** Set once a command is carried out, so that a failed answer does not repeat it. */
  answer?: { messages: string[]; sent: number };
}

/** It holds the token or address by which to answer. */
export const sealProgress = (progress: Progress) => ({ sealed: encryptJson(progress).toString("base64") });

/** Tracking waits for registries, so it has lanes of its own. */
function kindOf(request: ChatRequest) {
  const tracks =
    request.type === "command"
      ? request.command.verb === "track"
      : request.type === "home" && request.action?.type === "track";
  return tracks ? "chatTrack" : "chat";
}

/** A repeat has the same key, and is dropped. Returns the kind of job to start. */
export async function queueRequest(key: string, request: ChatRequest) {
  const kind = kindOf(request);
  await queueJob(db(), { kind, key, cursor: sealProgress({ request, askedAt: Date.now() }) });
  return kind;
}
