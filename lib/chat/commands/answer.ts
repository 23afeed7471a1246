import { split, write, type Line } from "@/lib/channels/message";
import { isAppError } from "@/lib/errors";
import { botOf } from "../bots";
import { admit } from "../member";
import type { Caller } from "../request";
import { link } from "./link";
import { list } from "./list";
import { parseCommand, type Command } from "./parse";
import { track } from "./track";
import { untrack } from "./untrack";
import { HELP, problemIn, usage } from "./wording";

const verbs = { track, untrack, list, link };

async function carryOut(caller: Caller, command: Command): Promise<Line[]> {
  try {
    return await verbs[command.verb](await admit(caller), parseCommand(command));
  } catch (error) {
    const mistaken = isAppError(error) && error.code === "invalid_input";
    return [[problemIn(error)], ...(mistaken ? [usage(command.verb)] : [])];
  }
}

/** Carries out a command of either platform, and returns the messages that answer it. */
export async function answerCommand(caller: Caller, command: Command) {
  const { room, answers } = botOf(caller);
  const messages = split(await carryOut(caller, command), room);
  if (messages.length <= answers.most) return messages;
  return [
    ...messages.slice(0, answers.most - 1),
    "The rest does not fit here. Ask for one channel at a time.",
  ];
}

export const helpFor = (channel: Caller["channel"]) => write(HELP, botOf({ channel }).room.markup);
