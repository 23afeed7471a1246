import type { z } from "zod";
import { messageOf } from "@/lib/errors";
import { HttpFailure } from "@/lib/platform/http";
import { unavailable } from "../common/requests";
import type { Setback } from "../source";
import { Postponed } from "./api";

export class Unavailable extends Error {
  constructor(
    readonly health: "gone" | "blocked",
    message: string,
  ) {
    super(message);
  }

  static gone = () => new Unavailable("gone", "The repository is missing or private.");
}

export function nullIfUnavailable(error: unknown) {
  if (error instanceof Unavailable) return null;
  throw error;
}

/** The repository has no commit. */
export class Empty extends Error {}

/** GitHub gave up on the request, and may manage a smaller one. */
export class Overloaded extends Error {}

export const smallerMayWork = (error: unknown) =>
  error instanceof Overloaded || (error instanceof HttpFailure && error.kind !== "unreachable");

export function parseReply<Schema extends z.ZodType>(schema: Schema, text: string) {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    throw new Error("GitHub's reply could not be read.");
  }
}

export function setbackOf(error: unknown): Setback {
  if (error instanceof Postponed) return { kind: "postponed", until: error.until };
  return unavailable(error instanceof Unavailable ? error.health : "failing", messageOf(error));
}
